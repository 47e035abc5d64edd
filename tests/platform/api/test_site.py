from datetime import timedelta

from django.utils import timezone

from games import registry
from tests.support.archives import finished_hand


def test_a_game_has_its_options_and_levels(anyone):
    game = anyone.read("games/shisanshui/")

    assert game in anyone.rows("games/")
    assert game["seats"] == [2, 3, 4]
    assert [(option["name"], option["default"]) for option in game["options"]] == [("jokers", True)]
    assert {"level": 16, "title": "扣神", "threshold": 2_000_000}.items() <= game["levels"][-1].items()


def test_a_new_site_has_three_rooms_for_each_game(anyone):
    rooms = {room["slug"]: room for room in anyone.rows("rooms/")}

    kinds = ("practice", "novice", "master")
    assert rooms.keys() == {f"{game}-{kind}" for game in registry.installed() for kind in kinds}
    terms = {"game": "bazhang", "ranked": True, "seats": 4, "rate": 10, "fee": 10}
    assert terms.items() <= rooms["bazhang-novice"].items()


def test_totals_count_old_and_new_alike_and_are_never_behind(anyone, new_caller):
    yesterday = timezone.now() - timedelta(days=1)
    veteran = new_caller("Veteran", date_joined=yesterday).player
    finished_hand([veteran], "bazhang-practice", at=yesterday)
    finished_hand([veteran], "bazhang-practice")
    assert {"players": 1, "hands": 2}.items() <= anyone.read("totals/").items()

    finished_hand([new_caller("Newcomer").player], game="shisanshui", bots=1)

    assert anyone.read("totals/") == {
        "players": 2,
        "players_online": 0,
        "hands": 3,
        "hands_by_game": dict.fromkeys(registry.installed(), 0) | {"bazhang": 2, "shisanshui": 1},
    }
