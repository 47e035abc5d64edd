from enum import StrEnum
from typing import Annotated, Literal

import pytest
from django import forms
from django.contrib.admin.models import LogEntry
from django.db import connection
from msgspec import Meta, Struct

from chaguan.archive.models import HandSeat
from chaguan.tables.models import Room
from games import registry
from tests.platform.staff.desk import Desk, address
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


@pytest.mark.parametrize(
    ("slug", "changes", "refused", "reason"),
    [
        ("bazhang-practice", {"fee": 5}, {"fee"}, "unranked room moves no coins"),
        (
            "bazhang-novice",
            {"ranked": False},
            {"rate", "fee", "least_balance"},
            "unranked room moves no coins",
        ),
        ("bazhang-novice", {"fee": 6000, "least_balance": 0}, {"least_balance"}, "at least 6000"),
        ("bazhang-novice", {"turn_seconds": 300}, {"away_seconds"}, "at least 300"),
    ],
)
def test_a_setting_that_would_not_act_as_it_reads_is_refused(owner, slug, changes, refused, reason):
    errors = change(owner, slug, **changes).context["adminform"].form.errors
    assert errors.keys() == refused
    assert all(reason in texts[0] for texts in errors.values())


@pytest.mark.parametrize("number", [2**63 - 1, 2**31 - 1, -1])
def test_every_number_has_bounds(owner, number):
    room = Room.objects.get(slug="bazhang-novice")
    fields = owner.page(room).context["adminform"].form.fields
    numbers = {name: number for name, field in fields.items() if isinstance(field, forms.IntegerField)}
    assert change(owner, room.slug, **numbers).context["adminform"].form.errors.keys() == numbers.keys()


def test_a_card_counter_is_offered_only_where_the_game_has_one(owner):
    for room in Room.objects.filter(kind="novice"):
        fields = owner.page(room).context["adminform"].form.fields
        assert ("card_counter" in fields) == registry.installed()[room.game].has_card_counter


def test_rooms_that_an_older_release_accepted_open_and_show_what_applies(owner, ann):
    ages = 2**63 - 1 if connection.vendor == "sqlite" else 2**15 - 1
    rooms = Room.objects.filter(game="bazhang")
    rooms.filter(kind="practice").update(fee=4321, away_seconds=ages, bots_after=ages)
    rooms.filter(kind="master").update(fee=6000, least_balance=0)
    player = Desk(ann)
    assert "You need 6000" in player.post("/rooms/bazhang-master/join/", follow=True).text
    assert "<dt>Coins to sit</dt><dd>6000</dd>" in player.get("/games/bazhang/").text
    assert 6000 in [room["least_balance"] for room in player.get("/api/v1/rooms/").json()["results"]]
    assert player.post("/rooms/bazhang-practice/join/").url.startswith("/tables/")
    listed = owner.get(address(Room, "changelist")).text
    assert (listed.count("does not act as it reads"), "4,321" in listed) == (2, False)
    assert change(owner, "bazhang-practice", fee=0, away_seconds=60, bots_after=0).status_code == 302
