from functools import cache

import numpy as np

from games.cards import FULL_DECK
from games.lanes.arranger.equilibrium import two_seat_sample
from games.lanes.arranger.expectation import TWO_SEATS
from games.lanes.arranger.opponents import Opponents
from games.lanes.arranger.solver import Solver
from games.lanes.arranger.training import first_round
from games.lanes.state import Arrange
from tests.games.lanes.arranger.setups import EIGHT

RULES, HANDS = EIGHT.rules, EIGHT.hands(400)


@cache
def plain():
    return first_round(RULES, EIGHT.table, HANDS, suit_orders=24)


def gain_from_answering(sample):
    """What the sample's first hands would gain by arranging afresh against it."""
    solver = Solver(RULES, EIGHT.table, Opponents(RULES, EIGHT.table, sample))
    hands = [tuple(FULL_DECK[number] for number in column) for column in sample.cards.T[:80]]
    best = [next(solver.by_expected_value(hand, TWO_SEATS)).value for hand in hands]
    actions = [Arrange(lanes, RULES.can_declare(lanes)) for lanes in map(RULES.split, hands)]
    kept = [solver.expectation(action, TWO_SEATS).values[0] for action in actions]
    return np.mean(best) - np.mean(kept)


def test_the_sample_is_seeded_and_nearly_its_own_best_answer():
    settled, again = (two_seat_sample(RULES, EIGHT.table, HANDS, plain()) for _ in range(2))
    assert np.array_equal(settled.cards, again.cards)
    assert gain_from_answering(settled) < gain_from_answering(plain()) / 4
