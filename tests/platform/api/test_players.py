from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from chaguan.ladders.standings import Score, record_hand
from tests.support.archives import finished_hand


def names(rows):
    return [row["username"] for row in rows]


def test_a_new_player_is_at_the_foot_of_every_ladder(anyone, ann):
    ladders = anyone.read("players/ann/")["ladders"]

    assert list(ladders) == [game["slug"] for game in anyone.rows("games/")]
    assert ladders["bazhang"] == {
        "points": 0,
        "level": 0,
        "title": "科员",
        "level_name": "Clerk",
        "hands": 0,
        "wins": 0,
        "escapes": 0,
        "counters": {"sweeps": 0, "specials": 0, "fouls": 0},
    }


def test_statistics_and_points_history_follow_the_hands(anyone, ann):
    scores = [
        (90, False, {"banker": 1, "banker_wins": 1, "bombs": 2}),
        (-6, True, {}),
        (-3, False, {"bombs": 1}),
    ]
    for number, score in enumerate(scores):
        record_hand(f"hand{number}", "sankouyi", [Score(ann.player.pk, *score)], timezone.now())

    assert anyone.read("players/Ann/")["ladders"]["sankouyi"] == {
        "points": 81,
        "level": 1,
        "title": "助科",
        "level_name": "Section Aide",
        "hands": 3,
        "wins": 1,
        "escapes": 1,
        "counters": {"banker": 1, "banker_wins": 1, "outright": 0, "bombs": 3},
    }
    history = anyone.rows("players/Ann/points/sankouyi/", limit=2)
    steps = [(change["hand"], change["points"], change["total"]) for change in history]
    assert steps == [("hand2", -3, 81), ("hand1", -6, 84), ("hand0", 90, 90)]


@pytest.mark.parametrize(
    ("search", "found"),
    [("AN", ["an", "Anna", "ant"]), ("阿", ["阿波"]), ("%", []), ("_", []), ("z", []), ("anna", ["Anna"])],
)
def test_search_is_by_the_start_of_a_name(anyone, search, found):
    Player.objects.bulk_create(Player(username=name) for name in ["ant", "Dan", "an", "阿波", "Anna", "al"])

    assert names(anyone.rows("players/", search=search, limit=2)) == found


def test_paging_reaches_every_player_once_while_others_sign_up(anyone):
    earlier = ["b", "C", "d", "Émile", "阿波"]
    Player.objects.bulk_create(Player(username=name) for name in earlier)

    seen = []
    for page in anyone.pages("players/", limit=2):
        seen += names(page)
        Player.objects.create(username=f"a{len(seen)}")

    assert sorted(seen) == sorted(earlier)


def test_a_closed_account_is_not_shown(anyone, new_caller):
    new_caller("Gone", is_active=False)

    assert anyone.rows("players/") == []
    assert anyone.get("players/Gone/").status_code == 404


def test_head_to_head_counts_only_shared_hands(ann, bo):
    rooms = ["bazhang-novice", None, None]
    shared = [finished_hand([ann.player, bo.player], room) for room in rooms]
    finished_hand([ann.player], "bazhang-novice")
    points = [[hand.seats.get(player=caller.player).points for caller in (ann, bo)] for hand in shared]

    assert bo.rows("players/Ann/versus/阿波/") == [
        {
            "game": "bazhang",
            "hands": 3,
            "ahead": sum(mine > theirs for mine, theirs in points),
            "behind": sum(mine < theirs for mine, theirs in points),
            "player_points": sum(mine for mine, _ in points),
            "rival_points": sum(theirs for _, theirs in points),
        }
    ]
    assert bo.rows("players/Ann/versus/阿波/", ranked="true")[0]["hands"] == 1
    assert bo.rows("players/Ann/versus/阿波/", ranked="false")[0]["hands"] == 2


def test_a_banned_player_is_in_no_list_and_has_no_history(anyone, ann, new_caller):
    new_caller("Cheat", banned_until=timezone.now() + timedelta(days=1))

    assert [(row["username"], row["nickname"]) for row in anyone.rows("players/")] == [("Ann", "")]
    assert anyone.get("hands/", {"player": "Cheat"}).status_code == 400
    assert anyone.get("/players/Cheat/hands/").status_code == 404
