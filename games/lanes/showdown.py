"""Every two seats settle with each other, in 水."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from games.lanes.hands import Showing
from games.lanes.house_rules import PUBLISHED, HouseRules, Shoot

LEAST_ESCAPE_COST = 18
FEWEST_SEATS_FOR_A_HOME_RUN = 3

Pair: TypeAlias = tuple[int, int]
StepKind: TypeAlias = Literal["shot", "home_run", "sweep", "horse"]


class Step(Struct, frozen=True):
    """One raise of a duel's amount: what for, because of which seat, and the amount after it."""

    kind: StepKind
    seat: int
    total: int


class Duel(Struct, frozen=True, omit_defaults=True):
    """What the first seat takes from the second; a negative amount is paid to it."""

    seats: Pair
    amounts: tuple[int, ...]  # one for each lane, or a single one for a special; before any doubling
    total: int
    steps: tuple[Step, ...] = ()  # from the sum of `amounts` to `total`; only under 打枪 or 马牌


class Showdown(Struct, frozen=True, omit_defaults=True):
    duels: tuple[Duel, ...]
    sweeps: tuple[int, ...]  # 通杀: the seats whose winnings are doubled
    forfeits: tuple[int, ...]  # per seat: what an escape pays the house, to reach the least cost
    totals: tuple[int, ...]
    shots: tuple[Pair, ...] = ()  # 打枪: who shot, and who was shot
    home_runs: tuple[int, ...] = ()  # 全垒打: the seat that shot all the others
    holders: tuple[int, ...] = ()  # the seats that were dealt the horse card


def settle(
    showings: Sequence[Showing],
    escaped: Collection[int] = (),
    house: HouseRules = PUBLISHED,
    holders: tuple[int, ...] = (),
) -> Showdown:
    seats = range(len(showings))
    amounts = {(a, b): compare(showings[a], showings[b]) for a, b in combinations(seats, 2)}
    shots = tuple(sorted(_shots(amounts))) if house.shooting else ()
    home_runs = _home_runs(shots, len(seats))
    sweeps = () if house.shooting else _sweeps(showings, amounts)

    def raises(winner: int, loser: int) -> Iterator[tuple[StepKind, int]]:
        if (winner, loser) in shots:
            yield "shot", winner
        if winner in home_runs:
            yield "home_run", winner
        if winner in sweeps:
            yield "sweep", winner
        yield from (("horse", seat) for seat in holders if seat in (winner, loser))

    duels, totals = [], [0] * len(seats)
    for (a, b), each in amounts.items():
        total = sum(each)
        steps = tuple(
            _steps(total, raises(a, b) if total > 0 else raises(b, a), house.shoot) if total else ()
        )
        total = steps[-1].total if steps else total
        duels.append(Duel((a, b), each, total, steps if house.shooting or house.horse else ()))
        totals[a] += total
        totals[b] -= total

    forfeits = tuple(max(0, LEAST_ESCAPE_COST + totals[seat]) if seat in escaped else 0 for seat in seats)
    after_forfeits = tuple(totals[seat] - forfeits[seat] for seat in seats)
    return Showdown(tuple(duels), sweeps, forfeits, after_forfeits, shots, home_runs, holders)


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


def _sweeps(showings: Sequence[Showing], amounts: Mapping[Pair, tuple[int, ...]]) -> tuple[int, ...]:
    payers = {b if amount > 0 else a for (a, b), each in amounts.items() for amount in each if amount}
    return tuple(
        seat
        for seat, showing in enumerate(showings)
        if seat not in payers and can_sweep(showing, len(showings))
    )


def _shots(amounts: Mapping[Pair, tuple[int, ...]]) -> Iterator[Pair]:
    """A special has one amount, so it neither shoots nor is shot."""
    for (a, b), each in amounts.items():
        if sum(amount > 0 for amount in each) == 3:
            yield a, b
        elif sum(amount < 0 for amount in each) == 3:
            yield b, a


def _home_runs(shots: Sequence[Pair], seat_count: int) -> tuple[int, ...]:
    if seat_count < FEWEST_SEATS_FOR_A_HOME_RUN:
        return ()
    shooters = [shooter for shooter, _ in shots]
    return tuple(seat for seat in range(seat_count) if shooters.count(seat) == seat_count - 1)


def _steps(total: int, raises: Iterable[tuple[StepKind, int]], shoot: Shoot) -> Iterator[Step]:
    for kind, seat in raises:
        if (kind, shoot) == ("shot", "plus_one"):
            total += 1 if total > 0 else -1
        else:
            total *= 2
        yield Step(kind, seat, total)
