"""The showdown again, on arrays: many of our showings against many that an opponent might bring."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from games.lanes.arranger.lane_table import Floats, Ints, LaneTable, by_lane
from games.lanes.hands import Showing
from games.lanes.house_rules import Shoot
from games.lanes.showdown import FEWEST_SEATS_FOR_A_HOME_RUN, can_sweep

NEVER = 99


class Seating(NamedTuple):
    rivals: int  # the opponents still in the hand
    escaped: int = 0  # they count as fouls

    @property
    def seats(self) -> int:
        return 1 + self.rivals + self.escaped


TWO_SEATS = Seating(rivals=1)


class Showings(NamedTuple):
    """A column for each showing, and a row for each lane.

    A foul is three lanes under all others. A special is three lanes over all others, with its whole value
    in the first. So one comparison settles every kind of duel.
    """

    strength: Ints
    values: Ints
    sweeps_from: Ints  # the fewest seats at which the showing can sweep
    can_shoot: NDArray[np.bool_]

    @classmethod
    def ordinary(cls, table: LaneTable, grades: Ints, has_joker: ArrayLike) -> Self:
        with_joker, without = (fewest_seats_to_sweep(Showing(has_joker=held)) for held in (True, False))
        sweeps_from = np.where(np.broadcast_to(has_joker, grades.shape[1]), with_joker, without)
        strength, values = table.strength.take(grades), by_lane(table.values, grades)
        return cls(strength, values, sweeps_from.astype(np.int8), np.ones(grades.shape[1], bool))

    def take(self, columns: Ints) -> Self:
        strength, values, sweeps_from = (array.take(columns, axis=-1) for array in self[:3])
        return type(self)(strength, values, sweeps_from, self.can_shoot.take(columns))

    def put(self, column: int, strength: int, value: int, sweeps_from: int) -> None:
        """Make a column a special or a foul."""
        self.strength[:, column] = strength
        self.values[:, column] = value, 0, 0
        self.sweeps_from[column] = sweeps_from
        self.can_shoot[column] = False


def fewest_seats_to_sweep(showing: Showing) -> int:
    return next((seats for seats in (2, 3) if can_sweep(showing, seats)), NEVER)


class PossibleRivals(NamedTuple):
    """The hands that an opponent may hold, each as likely as any other."""

    showings: Showings
    safety: Floats  # each one's chance of paying nothing to a third seat; it stands for that of a shot too
    holders: Ints  # the columns that have the horse card


class Expectation(NamedTuple):
    values: Floats  # expected 水 from the whole table
    safety: Floats  # the chance of paying nothing to one opponent


def expect(ours: Showings, rivals: PossibleRivals, seating: Seating, shoot: Shoot) -> Expectation:
    """Each rival is drawn independently of the others. Our own horse card is not counted."""
    duels = _Duels(ours, rivals)
    from_rival, from_escaper = (
        duels.with_sweeps(seating) if shoot == "off" else duels.with_shots(seating, shoot)
    )
    from_escaper = from_escaper * (1 + len(rivals.holders) / len(rivals.safety))
    return Expectation(seating.rivals * from_rival + seating.escaped * from_escaper, duels.safety)


class _Duels:
    """A row for each of our showings, and a column for each of theirs."""

    def __init__(self, ours: Showings, rivals: PossibleRivals) -> None:
        self._ours, self._rivals, theirs = ours, rivals, rivals.showings
        our_strength, their_strength = ours.strength[:, :, None], theirs.strength[:, None, :]
        self._higher, self._lower = our_strength > their_strength, our_strength < their_strength
        # Sums of three lane values fit in a byte, and so does any special.
        self._won = (self._higher * ours.values[:, :, None]).sum(axis=0, dtype=np.int8)
        self._lost = (self._lower * theirs.values[:, None, :]).sum(axis=0, dtype=np.int8)
        self._safe = self._lost == 0
        self.safety = _share(self._safe)

    def with_sweeps(self, seating: Seating) -> tuple[Floats, Floats]:
        """What we expect from one rival, and from one escaper.

        A sweep doubles a duel when the winner pays nothing in it, nor to any other rival.
        """
        ours, rivals, others = self._ours, self._rivals, max(seating.rivals - 1, 0)
        we_can_sweep = ours.sweeps_from <= seating.seats
        our_doubling = we_can_sweep * self.safety**others * self._mean(self._won * self._safe)
        their_chance = (rivals.showings.sweeps_from <= seating.seats) * rivals.safety**others
        their_doubling = self._mean_by_chance(self._lost * (self._won == 0), their_chance)
        from_escaper = ours.values.sum(axis=0) * (1 + we_can_sweep * self.safety**seating.rivals)
        return self._mean(self._won - self._lost) + our_doubling - their_doubling, from_escaper

    def with_shots(self, seating: Seating, shoot: Shoot) -> tuple[Floats, Floats]:
        """The same under 打枪. A home run pays a shot once more, when the other rivals are shot too."""
        ours, rivals, others = self._ours, self._rivals, max(seating.rivals - 1, 0)
        we_shoot = self._higher.all(axis=0) & ours.can_shoot[:, None]
        they_shoot = self._lower.all(axis=0) & rivals.showings.can_shoot
        taken, paid = _after_shot(self._won, shoot) * we_shoot, _after_shot(self._lost, shoot) * they_shoot
        lanes = (self._won - self._lost) * ~(we_shoot | they_shoot)

        our_chance, home_runs = _share(we_shoot), seating.seats >= FEWEST_SEATS_FOR_A_HOME_RUN
        from_rival = (
            self._mean(lanes)
            + self._mean(taken) * (1 + home_runs * our_chance**others)
            - self._mean_by_chance(paid, 1 + home_runs * rivals.safety**others)
        )
        whole = ours.values.sum(axis=0)
        shot = _after_shot(whole, shoot) * (1 + home_runs * our_chance**seating.rivals)
        return from_rival, np.where(ours.can_shoot, shot, whole)

    def _mean(self, amounts: Ints) -> Floats:
        """A holder of the horse counts twice."""
        doubled = amounts.take(self._rivals.holders, axis=1).sum(axis=1, dtype=np.int32)
        means: Floats = (amounts.sum(axis=1, dtype=np.int32) + doubled) / amounts.shape[1]
        return means

    def _mean_by_chance(self, amounts: Ints, chances: Floats) -> Floats:
        weights = chances.copy()
        weights[self._rivals.holders] *= 2
        # Not a matrix product, whose rounding could depend on the number of threads.
        means: Floats = np.einsum("ij,j", amounts, weights) / len(weights)
        return means


def _after_shot(amounts: Ints, shoot: Shoot) -> Ints:
    """Only a special's amount can overflow here, and a special never shoots."""
    return amounts * 2 if shoot == "double" else amounts + 1


def _share(rows: NDArray[np.bool_]) -> Floats:
    shares: Floats = rows.sum(axis=1, dtype=np.int32) / rows.shape[1]
    return shares
