"""Bots against each other on duplicate deals: both sides get the same cards, so most luck cancels out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import sqrt
from statistics import NormalDist, fmean, stdev
from time import process_time
from typing import Any, TypeAlias

from msgspec import Struct, msgpack

from games.actions import Action
from games.advice import Bot, Strength
from games.contract import AnyGame, Trial
from games.shuffle import Chance

Pairing: TypeAlias = Callable[[Any], Sequence[Trial[Any]]]

OVERALL = "overall"
_ERRORS_IN_95_PERCENT = NormalDist().inv_cdf(0.975)


def bots(game: AnyGame) -> dict[str, Bot[Any]]:
    strengths = {strength.value: partial(game.advisor.choose, strength=strength) for strength in Strength}
    return {**strengths, **game.advisor.baselines()}


def pairings(game: AnyGame) -> dict[str, Pairing]:
    """The ways to share out a deal between two bots. The first is the default."""

    def each_seat(state: Any) -> list[Trial[Any]]:
        return [Trial(state, (seat,)) for seat in range(game.seat_count(state))]

    return {**game.pairings, "each-seat": each_seat}


class Entrant:
    """A bot, and the CPU time that it has used."""

    def __init__(self, bot: Bot[Any]) -> None:
        self._bot = bot
        self._answers: dict[bytes, Action] = {}
        self.moves = 0
        self.seconds = 0.0

    def choose(self, view: Struct) -> Action:
        # The same view gets the same move, and the trials of one deal repeat many views.
        key = msgpack.encode(view)
        if key not in self._answers:
            started = process_time()
            self._answers[key] = self._bot(view)
            self.seconds += process_time() - started
            self.moves += 1
        return self._answers[key]

    def forget(self) -> None:
        self._answers.clear()


class Score(Struct, frozen=True):
    """What the challenger's seats took between them in one trial, at a stake of 1."""

    role: str
    points: int

    @property
    def win(self) -> float:
        """A draw or a redeal is half a win."""
        return 1 if self.points > 0 else 0 if self.points < 0 else 0.5


@dataclass(frozen=True)
class Match:
    game: AnyGame
    challenger: Entrant
    rival: Entrant
    pairing: Pairing
    seats: int
    options: Struct
    seed: str

    def play(self, number: int) -> list[Score]:
        """Every trial of one deal. The seed and the number fix the cards."""
        self.challenger.forget()
        self.rival.forget()
        deal = self.game.deal(self.seats, self.options, Chance(self.seed, [str(number)]))
        return [self._play_out(trial) for trial in self.pairing(self.game.start(deal, self.options, 1))]

    def _play_out(self, trial: Trial[Any]) -> Score:
        game, state = self.game, trial.state
        while (outcome := game.outcome(state)) is None:
            seat = game.to_act(state)[0]
            entrant = self.challenger if seat in trial.seats else self.rival
            state = game.act(state, seat, entrant.choose(game.view(state, seat)))
        taken = (points for seat, points in enumerate(outcome.points) if seat in trial.seats)
        return Score(trial.role, sum(taken))


class Estimate(Struct, frozen=True):
    mean: float
    margin: float  # half the width of the 95% interval


class Standing(Struct, frozen=True):
    points: Estimate  # a hand
    wins: Estimate  # as a share of the hands


def estimate(samples: Sequence[float]) -> Estimate:
    return Estimate(fmean(samples), _ERRORS_IN_95_PERCENT * stdev(samples) / sqrt(len(samples)))


def standings(deals: Iterable[Sequence[Score]]) -> Mapping[str, Standing]:
    """Overall and for each role, from two deals or more.

    A deal is one sample, since its trials share their cards and are not independent.
    """
    samples: dict[str, list[Sequence[Score]]] = defaultdict(list)
    for scores in deals:
        samples[OVERALL].append(scores)
        for role in dict.fromkeys(score.role for score in scores if score.role):
            samples[role].append([score for score in scores if score.role == role])
    return {
        role: Standing(
            points=estimate([fmean(score.points for score in scores) for scores in each]),
            wins=estimate([fmean(score.win for score in scores) for scores in each]),
        )
        for role, each in samples.items()
        if len(each) > 1
    }
