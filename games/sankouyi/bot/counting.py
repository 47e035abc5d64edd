"""Counting cards: from what has been played, the chances that another seat can answer."""

from math import comb

import numpy as np

from games.sankouyi.bot.arrays import Batch, Floats
from games.sankouyi.bot.moves import LEAST_BOMB, MOST_OF_A_RANK, RANKS
from games.sankouyi.bot.observation import BANKER, Observation
from games.sankouyi.combinations import LITTLE

_LENGTHS = np.arange(1, 7)  # from a single to a bomb of six
_SHARES = 32  # a seat's share of the hidden cards is rounded to so many steps


def _chances_of_holding() -> Floats:
    """[share, hidden, known, length]: the chance of at least so many of a rank, taken as binomial."""
    held = np.arange(MOST_OF_A_RANK + 1)
    share = np.linspace(0, 1, _SHARES + 1)[:, None, None]
    ways = np.array([[comb(hidden, drawn) for drawn in held] for hidden in held])
    exactly = ways * share**held * (1 - share) ** np.maximum(held[:, None] - held, 0)
    enough = held[:, None, None] + held[:, None] >= _LENGTHS
    return np.tensordot(exactly, enough, axes=1).clip(0, 1).astype(np.float32)


_HOLDING = _chances_of_holding()


class Threats(Batch, frozen=True):
    """What the other three seats may hold, starting with the next to play."""

    unanswered: Floats  # [row, other seat, rank, width - 1]: the chance that it has no higher set
    bombs: Floats  # [row, other seat, length - 4]: the expected number that are at least so long


def threats(observation: Observation) -> Threats:
    rows, others = np.arange(len(observation))[:, None], observation.others
    cards_left = observation.cards_left[rows, others]
    known = (others == BANKER)[..., None] * observation.shown[:, None]
    hidden = observation.unseen - known.sum(axis=1)
    barred = observation.jokerless[rows, others, None] & (RANKS >= LITTLE)
    room = (cards_left - known.sum(axis=2))[..., None] * ~barred
    share = np.rint(_SHARES * room / np.maximum(room.sum(axis=1, keepdims=True), 1)).astype(int)
    holds = _HOLDING[share, hidden[:, None], known] * (cards_left[..., None, None] >= _LENGTHS)

    unanswered = np.ones_like(holds[..., : LEAST_BOMB - 1])
    unanswered[:, :, -2::-1] = np.cumprod(1 - holds[:, :, :0:-1, : LEAST_BOMB - 1], axis=2)
    may_bomb = observation.bombs_allowed[rows, others, None] > 0
    return Threats(unanswered, np.einsum("nsrl->nsl", holds[..., LEAST_BOMB - 1 :]) * may_bomb)
