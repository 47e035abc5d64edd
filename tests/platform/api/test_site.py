from datetime import timedelta

from django.utils import timezone
from drf_spectacular.generators import SchemaGenerator

from chaguan.tables.models import Room
from games import registry
from tests.support.archives import finished_hand


def test_a_game_has_its_options_and_levels(anyone):
    game = anyone.read("games/shisanshui/")

    assert game in anyone.rows("games/")
    assert game["seats"] == [2, 3, 4, 5, 6, 7, 8]
    defaults = {"jokers": True, "shoot": "off", "horse": "off", "five_of_a_kind": False, "suit_ties": True}
    assert {option["name"]: option["default"] for option in game["options"]} == defaults
    jokers, shoot, *_ = game["options"]
    assert jokers["choices"] == []
    assert [choice["value"] for choice in shoot["choices"]] == ["off", "double", "plus_one"]
    assert [preset["options"] for preset in game["presets"][:2]] == [defaults, defaults | {"shoot": "double"}]
    assert {"level": 16, "title": "扣神", "threshold": 2_000_000}.items() <= game["levels"][-1].items()


def test_a_new_site_has_three_rooms_for_each_game_and_one_for_shooting(anyone):
    rooms = {room["slug"]: room for room in anyone.rows("rooms/")}

    kinds = ("practice", "novice", "master")
    slugs = {f"{game}-{kind}" for game in registry.installed() for kind in kinds}
    assert rooms.keys() == slugs | {"shisanshui-shoot"}
    assert rooms["shisanshui-shoot"]["options"] == {"jokers": True, "shoot": "double"}
    assert not rooms["shisanshui-shoot"]["ranked"]
    assert rooms["shisanshui-novice"]["options"] == rooms["shisanshui-master"]["options"] == {"jokers": True}
    terms = {"game": "bazhang", "ranked": True, "seats": 4, "rate": 10, "fee": 10}
    assert terms.items() <= rooms["bazhang-novice"].items()


def test_a_room_that_keeps_a_dropped_option_is_left_out(anyone):
    Room.objects.filter(slug="shisanshui-novice").update(options={"dropped": True})
    slugs = {room["slug"] for room in anyone.rows("rooms/")}
    assert ("shisanshui-novice" in slugs, "shisanshui-master" in slugs) == (False, True)


def test_the_schema_has_each_games_options_and_their_choices():
    schema = SchemaGenerator().get_schema(public=True)["components"]["schemas"]["Room"]
    by_game = {each["title"]: each["properties"] for each in schema["properties"]["options"]["anyOf"]}
    assert sorted(by_game["shisanshui"]["shoot"]["enum"]) == ["double", "off", "plus_one"]
    assert by_game["sankouyi"]["void_jokers"]["default"] is False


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
