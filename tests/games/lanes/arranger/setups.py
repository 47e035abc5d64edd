"""The decks that the arranger knows, and views of hands in them."""

from itertools import combinations
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from games import bazhang, shisanshui
from games.cards import without
from games.lanes.arranger.advice import load_table
from games.lanes.arranger.training import deal_hands
from games.lanes.game import LaneGame
from games.lanes.house_rules import PUBLISHED, HouseRules
from games.lanes.ranks import in_order
from games.lanes.state import View


class Setup(NamedTuple):
    game: LaneGame
    jokers: bool = False
    house: HouseRules = PUBLISHED
    seats: int = 4

    @property
    def rules(self):
        return self.game.rules.under(self.house)

    @property
    def deck(self):
        return self.rules.deck(self.seats, self.jokers)

    @property
    def table(self):
        return load_table(self.game.advisor.data, self.house)

    def hands(self, count, deck=None):
        return list(deal_hands(self.rules, deck or self.deck, "tests", count))

    def view(self, cards, seats=None, escaped=()):
        arranged = (False,) * (seats or self.seats)
        return View(0, in_order(cards), 1, self.jokers, self.rules.sizes, arranged, escaped, None, self.house)

    def under(self, **changes):
        return self._replace(house=replace(self.house, **changes))

    def every_arrangement(self, cards):
        head_size, middle_size, _ = self.rules.sizes
        for head in combinations(cards, head_size):
            rest = without(cards, head)
            for middle in combinations(rest, middle_size):
                yield head, middle, without(rest, middle)


EIGHT, THIRTEEN, WILD = Setup(bazhang.GAME), Setup(shisanshui.GAME), Setup(shisanshui.GAME, jokers=True)
FIVE = WILD.under(five_of_a_kind=True)
SETUPS = {
    "eight": EIGHT,
    "thirteen": THIRTEEN,
    "wild": WILD,
    "house": FIVE.under(shoot="double", horse="5H", suit_ties=False),
    "five seats": FIVE._replace(seats=5, jokers=False),
    "eight seats": FIVE.under(shoot="plus_one", horse="KH")._replace(seats=8),
}
each_setup = pytest.mark.parametrize("setup", SETUPS.values(), ids=SETUPS)
