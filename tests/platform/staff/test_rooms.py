from enum import StrEnum
from typing import Annotated, Literal

import pytest
from django.contrib.admin.models import LogEntry
from msgspec import Meta, Struct

from chaguan.archive.models import HandSeat
from chaguan.tables.models import Room
from games import registry
from tests.platform.staff.desk import address
from tests.support import playing


def submit(desk, url, **changes):
    """The form as the page offers it, with some changes."""
    form = desk.get(url).context["adminform"].form
    fields = {field.name: field.value() for field in form} | changes
    return desk.post(url, {name: value for name, value in fields.items() if value is not None})


def change(desk, slug, **changes):
    return submit(desk, address(Room, "change", Room.objects.get(slug=slug).pk), **changes)


def test_a_new_fee_applies_from_the_next_hand_and_the_old_one_is_logged(owner, ann):
    table_id = playing.room_table([ann], "bazhang-novice")
    playing.deal(table_id)
    change(owner, "bazhang-novice", fee=25)
    playing.play_out(table_id)
    playing.play_hand(table_id)
    assert [seat.fee for seat in HandSeat.objects.filter(player=ann).order_by("id")] == [10, 25]
    assert LogEntry.objects.get().change_message == "Service fee: 10 → 25"


def test_a_rule_option_is_a_tick_box(owner):
    change(owner, "shisanshui-novice", option_jokers=False)
    room = Room.objects.get(slug="shisanshui-novice")
    assert room.options == {"jokers": False}
    assert owner.page(room).context["adminform"].form["option_jokers"].value() is False


def test_the_stake_is_offered_only_where_the_room_sets_it(owner):
    for room in Room.objects.filter(kind="novice"):
        fields = owner.page(room).context["adminform"].form.fields
        assert ("stake" in fields) != registry.installed()[room.game].stake_follows_levels


@pytest.mark.parametrize(
    "mistake",
    [
        {"seats": 7},
        {"fee": -1},
        {"rate": 10**30},
        {"least_balance": 10**30},
        {"turn_seconds": 0},
        {"name": "\0"},
    ],
)
def test_bad_terms_are_refused(owner, mistake):
    page = change(owner, "bazhang-novice", **mistake)
    assert page.context["adminform"].form.errors.keys() == mistake.keys()


class Trump(StrEnum):
    HEARTS = "hearts"
    SPADES = "spades"


class ManyOptions(Struct, frozen=True, rename="camel"):
    most_rounds: Annotated[int, Meta(ge=1, le=9)] = 3
    decks: Literal[1, 2] = 1
    trump: Trump = Trump.HEARTS
    motto: str = ""
    wild: tuple[str, ...] = ("2S",)


def test_a_new_room_takes_a_plug_ins_options_of_any_type(owner, monkeypatch):
    monkeypatch.setattr(registry.installed()["bazhang"], "options_type", ManyOptions)
    assert "?game=bazhang" in owner.get(address(Room, "add")).text
    url = address(Room, "add") + "?game=bazhang"
    assert "valid JSON" in submit(owner, url, slug="vip", option_wild="{").text
    assert "less than or equal to 9" in submit(owner, url, slug="vip", option_mostRounds=10).text
    submit(owner, url, slug="vip", option_decks=2, option_trump="spades")
    room = Room.objects.get(slug="vip")
    assert (room.game, room.turn_seconds) == ("bazhang", 45)
    assert room.options == {"mostRounds": 3, "decks": 2, "trump": "spades", "motto": "", "wild": ["2S"]}


def test_only_an_unused_room_can_be_deleted(owner, ann):
    playing.room_table([ann], "bazhang-novice")
    for room in Room.objects.filter(game="bazhang"):
        owner.post(address(room, "delete", room.pk), {"post": "yes"})
    assert [room.slug for room in Room.objects.filter(game="bazhang")] == ["bazhang-novice"]


def test_the_room_of_an_uninstalled_game_can_still_be_seen(owner):
    assert "gone" in owner.page(Room.objects.create(slug="old", game="gone")).text
