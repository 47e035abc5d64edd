from chaguan.skill.models import Rating
from chaguan.skill.ratings import follower
from tests.browser.pages import NAME
from tests.platform.skill.helpers import new_puzzle

PAGES = [
    ("player", "/ladders/bazhang/skill/"),
    ("player", f"/players/{NAME}/progress/bazhang/"),
    ("player", "/puzzles/{puzzle}/"),
]
NOT_PAGES = set()


def furnish(player):
    puzzle, _ = new_puzzle(NAME, "bazhang")
    follower.catch_up()
    Rating.objects.filter(player=player).update(sigma=50)  # settled, and so on the leaderboard
    return {"puzzle": puzzle}
