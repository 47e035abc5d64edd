"""The three decks that the arranger knows, and views of hands in them."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import pytest

from games import bazhang, shisanshui
from games.cards import FULL_DECK, PLAIN_DECK, without
from games.lanes.arranger.grades import Grades
from games.lanes.arranger.strengths import GRADES_FILE
from games.lanes.arranger.training import deal_hands
from games.lanes.game import LaneGame
from games.lanes.ranks import in_order
from games.lanes.state import View


class Setup(NamedTuple):
    game: LaneGame
    jokers: bool = False

    @property
    def rules(self):
        return self.game.rules

    @property
    def deck(self):
        return FULL_DECK if self.jokers else PLAIN_DECK

    @property
    def table(self):
        return _table(self.game)

    def hands(self, count, deck=None):
        return list(deal_hands(self.rules, deck or self.deck, "tests", count))

    def view(self, cards, seats=4, escaped=()):
        return View(0, in_order(cards), 1, self.jokers, self.rules.sizes, (False,) * seats, escaped, None)

    def every_arrangement(self, cards):
        head_size, middle_size, _ = self.rules.sizes
        for head in combinations(cards, head_size):
            rest = without(cards, head)
            for middle in combinations(rest, middle_size):
                yield head, middle, without(rest, middle)


@cache
def _table(game):
    return Grades.load(game.advisor.data / GRADES_FILE)


EIGHT, THIRTEEN, WILD = Setup(bazhang.GAME), Setup(shisanshui.GAME), Setup(shisanshui.GAME, jokers=True)
each_setup = pytest.mark.parametrize("setup", [EIGHT, THIRTEEN, WILD], ids=["eight", "thirteen", "wild"])
