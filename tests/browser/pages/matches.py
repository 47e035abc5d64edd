from chaguan.archive import sharing
from tests.support.archives import entered_match, played_match

PAGES = [
    ("player", "/matches/"),
    ("player", "/matches/{entered_match}/"),
    ("stranger", "/matches/{played_match}/?key={match_key}"),
]
NOT_PAGES = {"hand-link", "match-link", "match-delete"}


def furnish(player):
    played = played_match([player], 2, bots=5)
    sharing.share(played, player)
    entered = entered_match(player, [player, "1", "2"], [[3, -3, None], [-1200, 400, 800]])
    return {"played_match": played.pk, "match_key": played.share_key, "entered_match": entered.pk}
