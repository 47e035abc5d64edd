"""The showdown again, on arrays: many of our showings against many that an opponent might bring."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from games.lanes.arranger.grades import Floats, Grades, Ints, by_lane
from games.lanes.hands import Showing
from games.lanes.showdown import can_sweep

FOUL_STRENGTH = -1
SPECIAL_STRENGTH = 30_000  # and up; above any lane's
NEVER = 99


class Seating(NamedTuple):
    rivals: int  # the opponents still in the hand
    escaped: int = 0  # they count as fouls

    @property
    def seats(self) -> int:
        return 1 + self.rivals + self.escaped


class Showings(NamedTuple):
    """A column for each showing, and a row for each lane.

    A foul is three lanes under all others. A special is three lanes over all others, with its whole value
    in the first. So one comparison settles every kind of duel.
    """

    strength: Ints
    values: Ints
    sweeps_from: Ints  # the fewest seats at which the showing can sweep

    @classmethod
    def ordinary(cls, table: Grades, grades: Ints, has_joker: ArrayLike) -> Self:
        with_joker, without = (fewest_seats_to_sweep(Showing(has_joker=held)) for held in (True, False))
        sweeps_from = np.where(np.broadcast_to(has_joker, grades.shape[1]), with_joker, without)
        return cls(table.strength.take(grades), by_lane(table.values, grades), sweeps_from.astype(np.int8))

    def take(self, columns: Ints) -> Self:
        return type(self)(*(array.take(columns, axis=-1) for array in self))

    def put(self, column: int, strength: int, value: int, sweeps_from: int) -> None:
        """Make a column a special or a foul."""
        self.strength[:, column] = strength
        self.values[:, column] = value, 0, 0
        self.sweeps_from[column] = sweeps_from


def fewest_seats_to_sweep(showing: Showing) -> int:
    return next((seats for seats in (2, 3) if can_sweep(showing, seats)), NEVER)


class Prospects(NamedTuple):
    values: Floats  # expected 水 from the whole table
    safety: Floats  # the chance of paying nothing to one opponent


def weigh(ours: Showings, theirs: Showings, their_safety: Floats, seating: Seating) -> Prospects:
    """Each rival is taken to be one of `theirs`, drawn independently of the others."""
    # Lane, then our showing, then theirs. Sums of a few lane values fit in a byte.
    our_strength, their_strength = ours.strength[:, :, None], theirs.strength[:, None, :]
    won = ((our_strength > their_strength) * ours.values[:, :, None]).sum(axis=0, dtype=np.int8)
    lost = ((our_strength < their_strength) * theirs.values[:, None, :]).sum(axis=0, dtype=np.int8)
    safe = lost == 0
    safety = _mean(safe)
    other_rivals = max(seating.rivals - 1, 0)

    # A sweep doubles a duel when the winner pays nothing in it, nor to any other rival.
    we_can_sweep = ours.sweeps_from <= seating.seats
    our_doubling = we_can_sweep * safety**other_rivals * _mean(won * safe)
    their_chance = (theirs.sweeps_from <= seating.seats) * their_safety**other_rivals
    their_doubling = np.einsum("ij,j", lost * (won == 0), their_chance) / len(their_chance)

    from_rival = _mean(won - lost) + our_doubling - their_doubling
    from_escaper = ours.values.sum(axis=0) * (1 + we_can_sweep * safety**seating.rivals)
    return Prospects(seating.rivals * from_rival + seating.escaped * from_escaper, safety)


def _mean(rows: np.ndarray) -> Floats:
    means: Floats = rows.sum(axis=1, dtype=np.int32) / rows.shape[1]
    return means
