"""What a player who knows a bot's way of arranging can win from it at two seats. No table imports this.

The game is symmetric, so the bot wins nothing from itself. What a response wins is therefore what it gains
over the bot's own arrangement of the same cards against the same opponents, and the deal's luck cancels.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations
from math import hypot
from typing import NamedTuple

import numpy as np

from games.arena import Estimate, estimate
from games.cards import FULL_DECK, JOKERS, SUITS, Cards
from games.lanes.arranger.arrangements import Arrangements, undominated
from games.lanes.arranger.expectation import TWO_SEATS, Showings
from games.lanes.arranger.lane_table import Floats, LaneTable, numbered
from games.lanes.arranger.opponents import Opponents, Sample
from games.lanes.arranger.training import sample_of
from games.lanes.hands import Rules
from games.lanes.house_rules import HouseRules
from games.lanes.state import Arrange

FOLDS = 20


class Bounds(NamedTuple):
    """In 水 a hand. The best response wins something between the two."""

    held_out: Estimate  # too low: the response is fitted to a sample, and scored on other hands
    fitted: Estimate  # too high: it is scored on the hands that it was fitted to


class Responder:
    def __init__(
        self, rules: Rules, table: LaneTable, house: HouseRules, seen: Sequence[Arrange], *, swap_suits: bool
    ) -> None:
        """`seen` are the bot's arrangements. With `swap_suits` each stands for 24, all in one fold."""
        self._rules, self._table, self._house = rules, table, house
        samples = (sample_of(rules, [(each, 0) for each in seen[fold::FOLDS]], 1) for fold in range(FOLDS))
        self._folds = [
            Opponents(rules, table, in_every_suit_order(sample, rules) if swap_suits else sample)
            for sample in samples
        ]

    def gains(self, played: Arrange) -> Floats:
        """[response, fold]: the 水 that each arrangement of the cards expects, less those of `played`."""
        cards = sum(played.lanes, ())
        actions = [played, *self._responses(cards)]
        lanes = zip(*(map(numbered, action.lanes) for action in actions), strict=True)
        grades = self._table.of_arrangements(np.stack(lane, axis=1) for lane in lanes)
        # Showing an arrangement is slow, and changes nothing unless it makes a special or is the one played.
        lanes_match = np.bitwise_and.reduce(self._table.patterns.take(grades))
        shown = range(len(actions)) if self._rules.card_special(cards) else [0, *np.flatnonzero(lanes_match)]
        showings = {at: self._rules.show(actions[at].lanes, actions[at].declare) for at in shown}
        ours = Showings.ordinary(self._table, grades, has_joker=any(joker in cards for joker in JOKERS))
        values = []
        for fold in self._folds:
            for column, showing in showings.items():
                fold.mark_special_or_foul(ours, column, showing)
            values.append(fold.expect(ours, cards, TWO_SEATS, self._house).values)
        by_action = np.stack(values, axis=1)
        return np.asarray(by_action - by_action[0])

    def _responses(self, cards: Cards) -> list[Arrange]:
        """Every special, and every arrangement that no other matches or beats in all three lanes."""
        every = Arrangements(cards, self._rules.sizes, self._table)
        strength = self._table.strength.take(every.grades)
        ordinary = [every.lanes(column) for column in undominated(strength.sum(axis=0), strength)]
        specials = {
            self._rules.lane_special(each): each for each in map(every.lanes, every.possible_specials())
        }
        declarable = filter(self._rules.can_declare, [ordinary[0], *specials.values()])
        return [*map(Arrange, ordinary), *(Arrange(lanes, declare=True) for lanes in declarable)]


def bounds(gains: Sequence[Floats]) -> Bounds:
    """From `Responder.gains` for each of many hands."""
    folds = np.arange(gains[0].shape[1])
    held_out = [hand[(hand.sum(axis=1, keepdims=True) - hand).argmax(axis=0), folds] for hand in gains]
    fitted = [hand[hand.sum(axis=1).argmax()] for hand in gains]
    return Bounds(_estimate(np.array(held_out)), _estimate(np.array(fitted)))


def _estimate(gains: Floats) -> Estimate:
    """Of [hand, fold]. Every hand meets the same folds, so both sources of error count."""
    by_hand, by_fold = (estimate(gains.mean(axis=axis).tolist()) for axis in (1, 0))
    return Estimate(by_hand.mean, hypot(by_hand.margin, by_fold.margin))


def in_every_suit_order(sample: Sample, rules: Rules) -> Sample:
    """The cards themselves are swapped, so that ties between suits fall as they would at a table."""
    swaps = [str.maketrans(SUITS, "".join(order)) for order in permutations(SUITS)]
    numbers = np.array([[FULL_DECK.index(card.translate(swap)) for card in FULL_DECK] for swap in swaps])
    lanes = np.split(np.hstack(list(numbers[:, sample.cards])), np.cumsum(rules.sizes[:2]))
    return replace(
        sample,
        cards=np.vstack([np.sort(lane, axis=0) for lane in lanes]),
        special=np.tile(sample.special, len(swaps)),
        safety=np.tile(sample.safety, len(swaps)),
    )
