from itertools import pairwise

import numpy as np

from games.cards import FULL_DECK
from games.lanes.arranger.lane_table import numbered, tabulate
from games.lanes.hands import BACK, HEAD, MIDDLE
from tests.games.lanes.arranger.setups import EIGHT, each_setup


def test_the_bazhang_table_is_what_the_rules_make_today():
    fresh = tabulate(EIGHT.rules, EIGHT.deck)
    for name, array in vars(EIGHT.table).items():
        assert np.array_equal(array, getattr(fresh, name)), name


@each_setup
def test_the_table_orders_and_values_lanes_as_the_rules_do(setup):
    rules, table, graded = setup.rules, setup.table, []
    # A short deck is rich in fours, flushes and jokers.
    for cards in setup.hands(400) + setup.hands(200, sorted(setup.deck, key=FULL_DECK.index)[-22:]):
        for position, lane in zip((HEAD, MIDDLE, BACK), rules.split(cards), strict=True):
            made, (grade,) = rules.lane(lane), table.look_up(numbered(lane)[:, None], position)
            assert table.values[position, grade] == rules.value(made, position)
            graded.append((made, grade))
    graded.sort(key=lambda pair: pair[0].strength)
    for (low, low_grade), (high, high_grade) in pairwise(graded):
        assert np.sign(table.strength[high_grade] - table.strength[low_grade]) == (
            high.strength > low.strength
        )
        assert np.sign(table.order[high_grade] - table.order[low_grade]) == (high.order > low.order)


@each_setup
def test_a_stronger_lane_is_never_worth_less_so_pruning_is_safe(setup):
    table = setup.table
    for position, lanes in (HEAD, table.of_heads), (MIDDLE, table.of_long_lanes), (BACK, table.of_long_lanes):
        grades = np.flatnonzero(np.bincount(lanes))
        rising = grades[table.strength[grades].argsort()]
        assert (np.diff(table.values[position, rising]) >= 0).all()
