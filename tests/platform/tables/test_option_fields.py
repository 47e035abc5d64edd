from copy import copy
from enum import Enum
from typing import Literal

import pytest
from django.utils import translation
from msgspec import Struct

from chaguan.tables.option_fields import option_fields, option_words
from games.bazhang import GAME as BAZHANG
from games.shisanshui import GAME


class Pace(Enum):
    SLOW = "slow"
    FAST = "fast"


class OldOptions(Struct, frozen=True, rename="camel"):
    """As a plug-in for 0.1.0 has them: with labels, and no other words."""

    open_hands: bool = True
    decks: Literal[1, 2] = 1
    pace: Pace = Pace.SLOW
    limit: int = 10


@pytest.fixture(autouse=True)
def in_english():
    with translation.override("en"):
        yield


@pytest.mark.parametrize(
    ("options", "seats", "words"),
    [
        ({}, None, []),
        ({"jokers": True, "shoot": "off"}, 4, []),
        ({"shoot": "plus_one", "horse": "TH"}, 4, ["Shooting: Pays one more", "Horse card: ♥10"]),
        ({"jokers": False, "suit_ties": False}, 4, ["No jokers", "Suits break no ties"]),
        ({}, 5, ["Five of a kind"]),
        ({"shoot": "a value since dropped"}, 4, []),
    ],
)
def test_the_words_say_what_differs_from_the_defaults(options, seats, words):
    assert option_words(GAME, options, seats) == words


def test_the_words_are_in_the_readers_language():
    with translation.override("zh-hans"):
        assert option_words(GAME, {"shoot": "double", "horse": "5H"}) == ["打枪：翻倍", "马牌：红桃5"]


def test_a_game_with_labels_alone_gets_words_and_fields():
    game = copy(BAZHANG)
    game.options_type = OldOptions
    game.option_labels = {"open_hands": "Open hands", "decks": "Decks", "pace": "Pace", "limit": "Limit"}
    chosen = {"openHands": False, "decks": 2, "pace": "fast", "limit": 7}
    assert option_words(game, chosen) == ["Open hands: off", "Decks: 2", "Pace: fast", "Limit: 7"]
    fields = option_fields(game)
    assert {key: fields[f"option_{key}"].clean(str(value)) for key, value in chosen.items()} == chosen
