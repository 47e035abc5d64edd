import numpy as np
import pytest

from games.advice import Strength
from games.lanes.arranger.best_response import FOLDS, Responder, bounds, in_every_suit_order
from games.lanes.arranger.training import sample_of
from tests.games.lanes.arranger.setups import EIGHT, WILD


def played(setup, strength, count):
    return [setup.game.advisor.choose(setup.view(hand, seats=2), strength) for hand in setup.hands(count)]


def test_a_response_wins_much_from_the_plain_bot_and_little_from_the_strong():
    def won_from(strength):
        actions = played(EIGHT, strength, 460)
        responder = Responder(EIGHT.rules, EIGHT.table, EIGHT.house, actions[60:], swap_suits=True)
        return bounds([responder.gains(action) for action in actions[:60]])

    plain, strong = won_from(Strength.PLAIN), won_from(Strength.STRONG)
    assert plain.held_out.mean > 0.5
    assert strong.held_out.mean <= strong.fitted.mean < 0.1


def test_noise_raises_the_fitted_bound_and_not_the_held_out_one():
    gains = np.random.default_rng(0).normal(size=(2000, 5, FOLDS))
    gains[:, 0] = 0
    held_out, fitted = bounds(list(gains))
    assert abs(held_out.mean) < held_out.margin
    assert fitted.mean > 0.2


def test_both_bounds_find_a_gain_that_every_fold_shows():
    gains = np.tile(np.array([0, 0.25, -1])[:, None], FOLDS)
    assert [bound.mean for bound in bounds([gains, gains])] == pytest.approx([0.25, 0.25])


def test_swapping_suits_keeps_the_type_of_every_lane():
    def kinds(sample):
        return WILD.table.kind[WILD.table.of_arrangements(np.split(sample.cards, [3, 8]))]

    sample = sample_of(WILD.rules, [(action, 0) for action in played(WILD, Strength.PLAIN, 10)], 1)
    swapped = in_every_suit_order(sample, WILD.rules)
    assert np.unique(swapped.cards, axis=1).shape[1] == 24 * 10
    assert np.array_equal(kinds(swapped), np.tile(kinds(sample), 24))
