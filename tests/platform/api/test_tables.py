import pytest

from chaguan.tables import control
from chaguan.tables.models import Room, Table


def test_opening_a_table_seats_the_caller(ann):
    reply = ann.post("tables/", {"game": "bazhang"})

    assert reply.status_code == 201
    assert reply.json().keys() == {"id", "code"}
    assert ann.read("me/")["table"] == reply.json()["id"]


def test_a_table_has_the_terms_that_were_asked_for(ann):
    terms = {"options": {"jokers": False}, "turn_seconds": 7, "hands": 3, "bot_strength": "plain"}
    terms |= {"strong_hints": False, "card_counter": False}

    table = control.summary(
        ann.post("tables/", {"game": "shisanshui", "seats": 3, "bots": 1, **terms}).data["id"]
    )

    assert [seat and seat["bot"] for seat in table["seats"]].count(True) == 1
    assert len(table["seats"]) == 3
    assert terms.items() <= table["terms"].items()


@pytest.mark.parametrize(
    "wish",
    [
        {"game": "chess"},
        {"game": None},
        {"game": ["bazhang"]},
        {"seats": 7},
        {"seats": 10**30},
        {"seats": True},
        {"bots": 4},
        {"bots": -1},
        {"options": {"wild": True}},
        {"options": []},
        {"turn_seconds": 0},
        {"bot_strength": "divine"},
    ],
    ids=str,
)
def test_bad_terms_open_nothing(ann, wish):
    reply = ann.post("tables/", {"game": "bazhang"} | wish)

    assert reply.status_code == 400
    assert not Table.objects.exists()


def test_friends_join_by_id_or_code_until_the_table_is_full(ann, bo, new_caller):
    table = ann.post("tables/", {"game": "bazhang", "seats": 3}).json()

    assert bo.post(f"tables/{table['id']}/join/").json() == {"id": table["id"]}
    assert new_caller("Cy").post("tables/join/", {"code": table["code"]}).json() == {"id": table["id"]}
    late = new_caller("Di").post(f"tables/{table['id']}/join/")
    assert (late.status_code, late.json()["code"]) == (409, "table_full")


def test_a_player_sits_at_one_table(ann, bo):
    ann.post("tables/", {"game": "bazhang"})
    other = bo.post("tables/", {"game": "bazhang"}).json()["id"]

    for path in (f"tables/{other}/join/", "rooms/bazhang-practice/join/", "tables/"):
        reply = ann.post(path, {"game": "bazhang"})
        assert (reply.status_code, reply.json()["code"]) == (409, "seated_elsewhere")


@pytest.mark.parametrize(
    "path", ["tables/nothing/join/", "tables/%00/join/", "tables/join/", "rooms/no/join/"]
)
def test_joining_what_is_not_there(ann, path):
    assert ann.post(path, {"code": "000000"}).status_code == 404


def test_quick_match_brings_players_together(ann, bo):
    first, second = (caller.post("rooms/bazhang-master/join/").json() for caller in (ann, bo))

    assert first == second == {"id": ann.read("me/")["table"]}


def test_ranked_rooms_need_an_account(new_caller):
    reply = new_caller("Guest1", is_guest=True).post("rooms/bazhang-novice/join/")

    assert (reply.status_code, reply.json()["code"]) == (403, "account_needed")


def test_a_closed_room_is_neither_listed_nor_joined(ann):
    Room.objects.filter(slug="bazhang-novice").update(is_open=False)

    assert "bazhang-novice" not in [room["slug"] for room in ann.rows("rooms/")]
    assert ann.post("rooms/bazhang-novice/join/").status_code == 409


def test_codes_cannot_be_tried_without_end(ann, limit):
    limit("table_code_by_player", "2 per hour")

    assert [ann.post("tables/join/", {"code": "000000"}).status_code for _ in range(3)] == [404, 404, 429]
