"""The plain way to arrange: the strongest back, then the strongest middle."""

from collections.abc import Iterator

import numpy as np

from games.cards import Cards
from games.lanes.arranger.arrangements import Arrangements, undominated
from games.lanes.arranger.lane_table import LaneTable
from games.lanes.hands import Rules
from games.lanes.state import Arrange

_BACK_FIRST = np.array([[1], [2**16], [2**32]])


def strongest_back(rules: Rules, table: LaneTable, cards: Cards) -> Iterator[Arrange]:
    """That arrangement, then those that give up a type in the back for a better one further forward."""
    every = Arrangements(cards, rules.sizes, table)
    scores = (table.strength.take(every.grades) * _BACK_FIRST).sum(axis=0)
    for column in undominated(scores, table.kind.take(every.grades)):
        lanes = every.lanes(column)
        declare = rules.can_declare(lanes)
        yield Arrange(lanes, declare)
        if declare:
            return
