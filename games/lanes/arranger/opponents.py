"""What opponents bring to a showdown, pictured as a large sample of hands that the arranger itself played."""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass, replace
from hashlib import shake_256
from itertools import islice, permutations
from pathlib import Path
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.cards import FULL_DECK, PLAIN_DECK, SUITS, Card, Cards
from games.lanes.arranger.expectation import (
    Expectation,
    PossibleRivals,
    Seating,
    Showings,
    expect,
    fewest_seats_to_sweep,
)
from games.lanes.arranger.lane_table import Floats, Ints, LaneTable, numbered
from games.lanes.hands import Rules, Showing
from games.lanes.house_rules import PUBLISHED, HouseRules

Bits: TypeAlias = NDArray[np.uint8]  # eight hands to a byte

CERTAIN = 255
FOUL_STRENGTH = -1


@dataclass(frozen=True)
class Sample:
    """Arranged hands as they are stored, a column each."""

    cards: Ints  # the numbered lanes, end to end
    special: Ints  # 1 where a special counted
    safety: Ints  # the hand's chance of paying nothing to one opponent, out of CERTAIN
    # Few hands of thirteen cards miss all of ours, so each also stands for itself with the suits
    # swapped about. This is in how many of the 24 orders of the suits a hand is tried, at most.
    suit_orders: int

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(arrays["cards"], arrays["special"], arrays["safety"], int(arrays["suit_orders"]))

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **vars(self))

    def without_jokers(self) -> Self:
        kept = self.cards.max(axis=0) < len(PLAIN_DECK)
        return replace(self, cards=self.cards[:, kept], special=self.special[kept], safety=self.safety[kept])


class Opponents:
    def __init__(self, rules: Rules, table: LaneTable, sample: Sample, deck: Cards = FULL_DECK) -> None:
        self._table = table
        self._safety = sample.safety / CERTAIN
        self._suit_swaps = _suit_swaps(sample.suit_orders, deck)
        copies = np.zeros((len(FULL_DECK), sample.cards.shape[1]), np.uint8)
        np.add.at(copies, (sample.cards, np.arange(sample.cards.shape[1])), 1)
        self._holders = np.packbits(copies > 0, axis=1)  # for each card, a bit for each hand
        self._first_copy_holders = _first_copy_holders(copies, deck)

        grades = table.of_arrangements(np.split(sample.cards, np.cumsum(rules.sizes[:2])))
        self.showings = Showings.ordinary(table, grades, has_joker=copies[len(PLAIN_DECK) :].any(axis=0))
        specials = {
            int(column): rules.show(rules.split(_cards_of(sample.cards[:, column])), declare=True)
            for column in np.flatnonzero(sample.special)
        }
        self._special_orders = sorted({shown.special.order for shown in specials.values() if shown.special})
        self._least_special_strength = int(table.strength.max()) + 1
        for column, showing in specials.items():
            self.mark_special_or_foul(self.showings, column, showing)
        self.lane_worth = np.stack([self._lane_worth(position) for position in range(3)])

    def mark_special_or_foul(self, showings: Showings, column: int, showing: Showing) -> None:
        """Correct a column that was filled in as ordinary lanes."""
        if special := showing.special:
            orders = self._special_orders
            place = bisect_left(orders, special.order) + bisect_right(orders, special.order)
            strength = self._least_special_strength + place
            showings.put(column, strength, special.value, fewest_seats_to_sweep(showing))
        elif showing.foul:
            showings.put(column, FOUL_STRENGTH, 0, fewest_seats_to_sweep(showing))

    def expect(
        self, ours: Showings, cards: Cards, seating: Seating, house: HouseRules = PUBLISHED
    ) -> Expectation:
        """Our showings against the hands that could be dealt beside our cards."""
        twins = [card for card, copies in Counter(cards).items() if copies > 1]
        clashing = np.bitwise_or.reduce(self._first_copy_holders[self._suit_swaps[numbered(cards)]])
        possible = np.flatnonzero(self._unpacked(~(clashing | self._holders_of(twins))))
        holders = possible[:0]
        if house.horse:
            holders = np.flatnonzero(self._unpacked(self._holders_of([house.horse])).take(possible))
        hands = possible % len(self._safety)
        rivals = PossibleRivals(self.showings.take(hands), self._safety.take(hands), holders)
        values, safety = expect(ours, rivals, seating, house.shoot)
        return Expectation(2 * values if house.horse in cards else values, safety)

    def _holders_of(self, cards: list[Card]) -> Bits:
        """For each order of the suits, a bit for each hand that has any of these cards."""
        holders: Bits = np.bitwise_or.reduce(self._holders[self._suit_swaps[numbered(cards)]])
        return holders

    def _unpacked(self, bits: Bits) -> NDArray[np.bool_]:
        return np.unpackbits(bits, axis=1, count=len(self._safety)).view(bool)

    def _lane_worth(self, position: int) -> Floats:
        """By grade, the 水 that a lane expects from one opponent, whatever else either of them holds."""
        rising = self.showings.strength[position].argsort()
        strength, values = self.showings.strength[position, rising], self.showings.values[position, rising]
        paid_up_to = np.concatenate([[0], values.cumsum()])
        won = strength.searchsorted(self._table.strength, "left") * self._table.values[position]
        lost = paid_up_to[-1] - paid_up_to[strength.searchsorted(self._table.strength, "right")]
        worth: Floats = (won - lost) / len(strength)
        return worth


def _first_copy_holders(copies: Ints, deck: Cards) -> Bits:
    """For each card, a bit for each hand that clashes with one copy of it in ours.

    A hand with one of two twins has the first or the second by the toss of a coin, the same in every process.
    """
    any_copy, both = np.packbits(copies > 0, axis=1), np.packbits(copies > 1, axis=1)
    coins = np.frombuffer(shake_256(b"twins").digest(both.size), np.uint8).reshape(both.shape)
    has_twin = np.array([[deck.count(card) > 1] for card in FULL_DECK])
    return np.where(has_twin, both | any_copy & coins, any_copy)


def _suit_swaps(count: int, deck: Cards) -> Ints:
    """For each card, its number under each of the first few orders of the suits that fit the deck."""
    every = (str.maketrans(SUITS, "".join(order)) for order in permutations(SUITS))
    fitting = (swap for swap in every if sorted(card.translate(swap) for card in deck) == sorted(deck))
    swaps = list(islice(fitting, count))
    return np.array([[FULL_DECK.index(card.translate(swap)) for swap in swaps] for card in FULL_DECK])


def _cards_of(numbers: Ints) -> Cards:
    return tuple(FULL_DECK[number] for number in numbers)
