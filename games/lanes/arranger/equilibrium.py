"""A sample of opponents for two seats that is its own best answer, so that little can be won from the bot.

Rounds in which every hand answers the round before go in circles: each overdoes its answer. Here only a few
hands change at a time, which is fictitious play, and settles.
"""

from collections.abc import Iterable

import numpy as np

from games.cards import Cards
from games.lanes.arranger.expectation import TWO_SEATS, Showings
from games.lanes.arranger.lane_table import Floats, Ints, LaneTable
from games.lanes.arranger.opponents import Opponents, Sample
from games.lanes.arranger.solver import Shortlist, Solver
from games.lanes.arranger.training import sample_of
from games.lanes.hands import Rules

STEPS = 400
SHARE_A_STEP = 0.025


def two_seat_sample(rules: Rules, table: LaneTable, hands: Iterable[Cards], start: Sample) -> Sample:
    opponents = Opponents(rules, table, start)
    solver = Solver(rules, table, opponents)
    shortlists = [solver.shortlist(cards, TWO_SEATS) for cards in hands]
    places = _settled(shortlists, opponents.showings)
    # With no third seat, nothing reads a hand's safety.
    played = [(shortlist.actions[place], 0.0) for shortlist, place in zip(shortlists, places, strict=True)]
    return sample_of(rules, played, start.suit_orders)


def _settled(shortlists: list[Shortlist], start: Showings) -> Ints:
    """For each hand, the place in its shortlist of the arrangement that it ends with."""
    lengths = np.array([len(shortlist.actions) for shortlist in shortlists])
    firsts = lengths.cumsum() - lengths
    # [hand, place]: a short list repeats its last column.
    columns = firsts[:, None] + np.minimum(np.arange(lengths.max()), lengths[:, None] - 1)
    every = Showings(*map(np.hstack, zip(*(shortlist.showings for shortlist in shortlists), strict=True)))
    values = np.concatenate([shortlist.values for shortlist in shortlists])
    # What a hand's own cards tell of the opponent's is slow to weigh and changes little: weigh it once.
    corrections = values - _lane_by_lane(every, start)

    places, random = values[columns].argmax(axis=1), np.random.default_rng(0)
    for _ in range(STEPS):
        changing = np.flatnonzero(random.random(len(places)) < SHARE_A_STEP)
        weighed = columns[changing].ravel()
        values = corrections[weighed] + _lane_by_lane(every.take(weighed), every.take(firsts + places))
        places[changing] = values.reshape(-1, columns.shape[1]).argmax(axis=1)
    return np.asarray(places)


def _lane_by_lane(ours: Showings, theirs: Showings) -> Floats:
    """The 水 that each of our showings expects from one of theirs. None of either may be a foul."""
    total = np.zeros(ours.strength.shape[1])
    for lane, (strength, values) in enumerate(zip(ours.strength, ours.values, strict=True)):
        size = int(strength.max(initial=0)) + 1
        counts = np.bincount(theirs.strength[lane], minlength=size)
        paid = np.bincount(theirs.strength[lane], theirs.values[lane], minlength=size)
        total += (counts.cumsum() - counts)[strength] * values - (paid.sum() - paid.cumsum())[strength]
    return np.asarray(total / theirs.strength.shape[1])
