"""What opponents bring to a showdown, pictured as a large sample of hands that the arranger itself played."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import islice, permutations
from pathlib import Path
from typing import Self

import numpy as np

from games.cards import FULL_DECK, PLAIN_DECK, SUITS, Cards
from games.lanes.arranger.grades import Floats, Grades, Ints, numbered
from games.lanes.arranger.weighing import (
    FOUL_STRENGTH,
    SPECIAL_STRENGTH,
    Prospects,
    Seating,
    Showings,
    fewest_seats_to_sweep,
    weigh,
)
from games.lanes.hands import Rules, Showing

CERTAIN = 255


@dataclass(frozen=True)
class Sample:
    """Arranged hands as they are stored, a column each."""

    cards: Ints  # the numbered lanes, end to end
    special: Ints  # 1 where a special counted
    safety: Ints  # the hand's chance of paying nothing to one opponent, out of CERTAIN
    # Few hands of thirteen cards miss all of ours, so each also stands for its twins with the suits
    # swapped about. This is in how many of the 24 orders of the suits a hand is tried.
    suit_orders: int

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(arrays["cards"], arrays["special"], arrays["safety"], int(arrays["suit_orders"]))

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **vars(self))


class Opponents:
    def __init__(self, rules: Rules, table: Grades, sample: Sample) -> None:
        self._table = table
        self._safety = sample.safety / CERTAIN
        self._relabellings = _relabellings(sample.suit_orders)
        held = np.zeros((len(FULL_DECK), sample.cards.shape[1]), bool)
        np.put_along_axis(held, sample.cards, True, axis=0)
        self._holders = np.packbits(held, axis=1)  # for each card, a bit for each hand

        grades = table.of_arrangements(np.split(sample.cards, np.cumsum(rules.sizes[:2])))
        self._showings = Showings.ordinary(table, grades, has_joker=held[len(PLAIN_DECK) :].any(axis=0))
        specials = {
            int(column): rules.show(rules.split(_named(sample.cards[:, column])), declare=True)
            for column in np.flatnonzero(sample.special)
        }
        self._special_orders = sorted({shown.special.order for shown in specials.values() if shown.special})
        for column, showing in specials.items():
            self.amend(self._showings, column, showing)
        self.lane_worth = np.stack([self._lane_worth(position) for position in range(3)])

    def amend(self, showings: Showings, column: int, showing: Showing) -> None:
        """Correct a column that was filled in as ordinary lanes, if it is a special or a foul."""
        if special := showing.special:
            orders = self._special_orders
            place = bisect_left(orders, special.order) + bisect_right(orders, special.order)
            showings.put(column, SPECIAL_STRENGTH + place, special.value, fewest_seats_to_sweep(showing))
        elif showing.foul:
            showings.put(column, FOUL_STRENGTH, 0, fewest_seats_to_sweep(showing))

    def weigh(self, ours: Showings, cards: Cards, seating: Seating) -> Prospects:
        """Our showings against the hands that could be dealt beside our cards."""
        hands = len(self._safety)
        clashing = np.bitwise_or.reduce(self._holders[self._relabellings[numbered(cards)]])
        possible = np.flatnonzero(np.unpackbits(~clashing, axis=1, count=hands).view(bool)) % hands
        return weigh(ours, self._showings.take(possible), self._safety.take(possible), seating)

    def _lane_worth(self, position: int) -> Floats:
        """By grade, the 水 that a lane expects from one opponent, whatever else either of them holds."""
        rising = self._showings.strength[position].argsort()
        strength, values = self._showings.strength[position, rising], self._showings.values[position, rising]
        paid_up_to = np.concatenate([[0], values.cumsum()])
        won = strength.searchsorted(self._table.strength, "left") * self._table.values[position]
        lost = paid_up_to[-1] - paid_up_to[strength.searchsorted(self._table.strength, "right")]
        worth: Floats = (won - lost) / len(strength)
        return worth


def _relabellings(count: int) -> Ints:
    """For each card, its number under each of the first few orders of the suits."""
    swaps = [str.maketrans(SUITS, "".join(order)) for order in islice(permutations(SUITS), count)]
    return np.array([[FULL_DECK.index(card.translate(swap)) for swap in swaps] for card in FULL_DECK])


def _named(numbers: Ints) -> Cards:
    return tuple(FULL_DECK[number] for number in numbers)
