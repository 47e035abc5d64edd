"""Every arrangement of one hand that does not foul, and the pruning that leaves a few of them."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from games.cards import FULL_DECK, Cards
from games.lanes.arranger.lane_table import Floats, Ints, LaneTable, numbered
from games.lanes.hands import BACK, HEAD, Lanes
from games.lanes.ranks import in_order


class Arrangements:
    """An arrangement is known by its column in `grades`, which has a row for each lane."""

    def __init__(self, cards: Cards, sizes: tuple[int, int, int], table: LaneTable) -> None:
        self._table = table
        self._cards = numbered(cards)
        self._layout = layout = _layout(sizes[HEAD], sizes[BACK])
        heads = table.look_up(self._cards.take(layout.heads), HEAD)
        long_lanes = table.look_up(self._cards.take(layout.long_lanes), BACK)

        middle_order = table.order.take(long_lanes).take(layout.middles)
        rising = (table.order.take(heads)[:, None] <= middle_order) & (middle_order <= middle_order[:, ::-1])
        self._cells = np.flatnonzero(rising)
        head, middle, back = (lane.take(self._cells) for lane in layout.by_cell)
        self.grades: Ints = np.stack([heads.take(head), long_lanes.take(middle), long_lanes.take(back)])

    def lanes(self, column: int) -> Lanes:
        layout = self._layout
        head, middle, back = layout.by_cell[:, self._cells[column]]
        places = layout.heads[:, head], layout.long_lanes[:, middle], layout.long_lanes[:, back]
        return tuple(in_order(FULL_DECK[number] for number in self._cards[lane]) for lane in places)

    def possible_specials(self) -> Ints:
        """Those whose lanes share a pattern, and so may make a special."""
        return np.flatnonzero(np.bitwise_and.reduce(self._table.patterns.take(self.grades)))


def undominated(scores: Floats, merits: Floats | Ints, *, slack: float = 0) -> Iterator[int]:
    """Columns from the best score down, less those that an earlier one matches or beats in every lane.

    `merits` has a row for each lane. A lane must be better by more than `slack` to save its arrangement.
    """
    columns = np.arange(len(scores))
    while columns.size:
        best = scores.argmax()
        yield int(columns[best])
        left = np.flatnonzero((merits > merits[:, best, None] + slack).any(axis=0))
        columns, scores, merits = columns.take(left), scores.take(left), merits.take(left, axis=1)


class _Layout(NamedTuple):
    """The ways to split any hand, as a grid: a row for each head, and a cell for each middle."""

    heads: Ints  # columns of places in the hand
    long_lanes: Ints
    middles: Ints  # the grid, of columns in `long_lanes`; read from the right, a row gives the backs
    by_cell: Ints  # each cell's head, middle and back


@cache
def _layout(head_size: int, long_size: int) -> _Layout:
    places = range(head_size + 2 * long_size)
    heads = list(combinations(places, head_size))
    long_lanes = {lane: column for column, lane in enumerate(combinations(places, long_size))}
    rests = ([place for place in places if place not in head] for head in heads)
    middles = np.array([[long_lanes[lane] for lane in combinations(rest, long_size)] for rest in rests])
    by_cell = np.stack([np.indices(middles.shape)[0], middles, middles[:, ::-1]]).reshape(3, -1)
    return _Layout(np.array(heads).T.copy(), np.array(list(long_lanes)).T.copy(), middles, by_cell)
