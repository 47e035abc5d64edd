"""A look-up table of what every possible lane makes, filled in by the game's own rules."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement
from math import comb
from pathlib import Path
from typing import Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from games.cards import FULL_DECK, JOKERS, Cards
from games.lanes.hands import BACK, HEAD, MIDDLE, Lane, Rules
from games.lanes.ranks import is_one_suit, run_height

Ints: TypeAlias = NDArray[np.integer]
Floats: TypeAlias = NDArray[np.floating]
NumberT = TypeVar("NumberT", bound=np.number)
KeyT = TypeVar("KeyT", tuple[int, ...], tuple[tuple[int, ...], int])

RUN, ONE_SUIT = 1, 2  # A special that the lanes make shows one of these patterns in all three.

_MOST_SHORT_PLACES = 30_000  # leaves room in 16 bits for the specials, which go above every lane
_NUMBER = {card: number for number, card in enumerate(FULL_DECK)}
# A set of cards has the index C(c1, 1) + C(c2, 2) + …, for its cards' numbers c1 < c2 < …
_BINOMIALS = np.array([[comb(number, k) for number in _NUMBER.values()] for k in range(1, 6)])
# Where twins make c1 ≤ c2 ≤ …, it is that of the set c1, c2 + 1, c3 + 2, …
_TWIN_BINOMIALS = np.array([[comb(number + k - 1, k) for number in _NUMBER.values()] for k in range(1, 6)])


def numbered(cards: Iterable[str]) -> Ints:
    """The cards' places in the deck, lowest first."""
    return np.array(sorted(_NUMBER[card] for card in cards), int)


def by_lane(table: NDArray[NumberT], grades: Ints) -> NDArray[NumberT]:
    """Look up each row of `grades` in the same row of `table`."""
    return np.stack([row.take(lane) for row, lane in zip(table, grades, strict=True)])


@dataclass(frozen=True)
class LaneTable:
    """Lanes that the rules cannot tell apart share a grade, which indexes every array but the first two."""

    of_heads: Ints
    of_long_lanes: Ints  # the middle and the back are of one size
    strength: Ints  # decides who wins a lane
    order: Ints  # decides a foul: the strength, less its suit
    kind: Ints
    patterns: Ints
    values: Ints  # a row for each position
    twins: bool = False  # whether a lane may hold a card twice

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(**{**arrays, "twins": bool(arrays.get("twins"))})

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **vars(self))

    def look_up(self, lanes: Ints, position: int) -> Ints:
        """The grades of many lanes. Each is a column of card numbers, lowest first."""
        table = self.of_heads if position == HEAD else self.of_long_lanes
        binomials = _TWIN_BINOMIALS if self.twins else _BINOMIALS
        indexes: Ints = np.sum([row.take(cards) for row, cards in zip(binomials, lanes, strict=False)], 0)
        return table.take(indexes)

    def of_arrangements(self, lanes: Iterable[Ints]) -> Ints:
        """A row of grades each for the heads, the middles and the backs."""
        return np.stack([self.look_up(lane, position) for position, lane in enumerate(lanes)])


def tabulate(rules: Rules, deck: Cards) -> LaneTable:
    """Put every lane of the deck to the rules. For lanes of five cards this takes minutes."""
    found: dict[tuple[Lane, int], int] = {}
    copies = Counter(deck)
    twins = len(copies) < len(deck)

    def grade(cards: Cards) -> int:
        if twins and any(cards.count(card) > copies[card] for card in cards):
            return len(found) - 1 if found else 0  # never looked up, and a repeat compresses best
        lane = rules.lane(cards)
        return found.setdefault((Lane(lane.kind, lane.order, lane.suit), _patterns(cards)), len(found))

    def grade_all(size: int) -> Ints:
        # From a reversed deck, the sets come in falling order of their index.
        lanes = (combinations_with_replacement if twins else combinations)(list(copies)[::-1], size)
        return np.fromiter(map(grade, lanes), np.uint16)[::-1]

    of_heads, of_long_lanes = grade_all(rules.sizes[HEAD]), grade_all(rules.sizes[BACK])
    lanes = [lane for lane, _ in found]
    return LaneTable(
        of_heads,
        of_long_lanes,
        strength=_places([lane.strength for lane in lanes]),
        order=_places([lane.order for lane in lanes]),
        kind=_places([lane.order[:1] for lane in lanes]),
        patterns=np.array([patterns for _, patterns in found], np.uint8),
        values=np.array([[rules.value(lane, at) for lane in lanes] for at in (HEAD, MIDDLE, BACK)], np.int8),
        twins=twins,
    )


def _patterns(cards: Cards) -> int:
    if any(joker in cards for joker in JOKERS):
        return 0
    return RUN * bool(run_height(cards)) | ONE_SUIT * is_one_suit(cards)


def _places(keys: list[KeyT]) -> Ints:
    """Small numbers that compare as the keys do."""
    place = {key: number for number, key in enumerate(sorted(set(keys)))}
    return np.array([place[key] for key in keys], np.int16 if len(place) < _MOST_SHORT_PLACES else np.int32)
