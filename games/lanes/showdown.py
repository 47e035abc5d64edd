"""Every two seats settle with each other, in 水."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Any

from msgspec import Struct

from games.lanes.hands import Showing

LEAST_ESCAPE_COST = 18


class Duel(Struct, frozen=True):
    """What the first seat takes from the second; a negative amount is paid to it."""

    seats: tuple[int, int]
    amounts: tuple[int, ...]  # one for each lane, or a single one for a special; before any doubling
    total: int


class Showdown(Struct, frozen=True):
    duels: tuple[Duel, ...]
    sweeps: tuple[int, ...]  # 通杀: the seats whose winnings are doubled
    forfeits: tuple[int, ...]  # per seat: what an escape pays the house, to reach the least cost
    totals: tuple[int, ...]


def settle(showings: Sequence[Showing], escaped: Collection[int] = ()) -> Showdown:
    seats = range(len(showings))
    amounts = {(a, b): compare(showings[a], showings[b]) for a, b in combinations(seats, 2)}
    payers = {b if amount > 0 else a for (a, b), each in amounts.items() for amount in each if amount}
    sweeps = tuple(seat for seat in seats if seat not in payers and can_sweep(showings[seat], len(seats)))

    duels, totals = [], [0] * len(seats)
    for (a, b), each in amounts.items():
        total = sum(amount * 2 if (a if amount > 0 else b) in sweeps else amount for amount in each)
        duels.append(Duel((a, b), each, total))
        totals[a] += total
        totals[b] -= total

    forfeits = tuple(max(0, LEAST_ESCAPE_COST + totals[seat]) if seat in escaped else 0 for seat in seats)
    return Showdown(tuple(duels), sweeps, forfeits, tuple(totals[seat] - forfeits[seat] for seat in seats))


def compare(a: Showing, b: Showing) -> tuple[int, ...]:
    """What `a` takes from `b`, before any doubling. The winner always takes its own value."""
    if a.special and b.special:
        return (_take(a.special.order, a.special.value, b.special.order, b.special.value),)
    if a.special:
        return (a.special.value,)
    if b.special:
        return (-b.special.value,)
    if a.foul:
        return (0, 0, 0) if b.foul else tuple(-value for value in b.values)
    if b.foul:
        return a.values
    return tuple(_take(a.lanes[i].strength, a.values[i], b.lanes[i].strength, b.values[i]) for i in range(3))


def can_sweep(showing: Showing, seat_count: int) -> bool:
    if showing.has_joker or showing.foul:
        return False
    if showing.special:
        return not showing.special.must_declare
    # Between two seats, a doubled foul would never cost the printed 3.
    return seat_count >= 3


def _take(ours: tuple[Any, ...], our_value: int, theirs: tuple[Any, ...], their_value: int) -> int:
    return our_value if ours > theirs else -their_value if theirs > ours else 0
