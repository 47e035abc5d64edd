"""The strong player's second thought: it guesses the hidden cards, and tries a few moves on each guess.

In these trials every seat plays by instinct, from its own sight, so none acts on cards that it could not see.
"""

import numpy as np

from games.sankouyi.bot import features, instinct
from games.sankouyi.bot.arrays import Floats, Ints
from games.sankouyi.bot.network import logistic, trained
from games.sankouyi.bot.sight import BANKER, Choices, Sight
from games.sankouyi.bot.worlds import Worlds, guess

ENDGAME = 12  # the search begins when some hand is down to so many cards
LAST_CARDS = 3
# Moves are tried if instinct scores them within so much of its best. Among the last cards, trials are short.
DOUBT, DOUBT_AT_LAST = 6, 20
MOVES_TRIED = 4
TRUST_IN_INSTINCT = 0.006  # the chance of winning that a point of its score is worth

# The bound on the work. Trials stop after the turn that reaches either limit.
TRIALS = 192
MOST_TURNS = 14
MOST_CHOICES = 8000  # weighed, in all the trials together


def scores(sight: Sight, choices: Choices) -> Floats:
    """For a sight of one row: instinct's scores, with the first few put in order by trials."""
    scored = instinct.scores(sight, choices)
    shortest = sight.cards_left.min()
    likely = np.argsort(-scored, kind="stable")[:MOVES_TRIED]
    likely = likely[scored.max() - scored[likely] < (DOUBT if shortest > LAST_CARDS else DOUBT_AT_LAST)]
    if shortest <= ENDGAME and len(likely) > 1:
        chances = try_moves(sight, choices.move[likely], TRIALS // len(likely)).mean(axis=1)
        scored[likely] += chances / TRUST_IN_INSTINCT
    return scored


def try_moves(sight: Sight, moves: Ints, guesses: int, seed: int = 0) -> Floats:
    """[move, guess]: the chance that the seat's side wins. Every move meets the same guesses."""
    worlds = guess(sight, guesses, np.random.default_rng(seed))[np.tile(np.arange(guesses), len(moves))]
    worlds.play(np.arange(len(worlds)), np.repeat(moves, guesses))
    weighed = 0
    for _ in range(MOST_TURNS):
        live = worlds.skip_forced_passes()
        if not len(live) or weighed >= MOST_CHOICES:
            break
        weighed += worlds.play_by(instinct.scores, live)
    chances = banker_chances(worlds).reshape(len(moves), guesses)
    return chances if sight.seat[0] == BANKER else 1 - chances


def banker_chances(worlds: Worlds) -> Floats:
    """The result where play is over, and elsewhere the judge's word."""
    worlds.skip_forced_passes()
    inputs = features.of_worlds(worlds, plain_sides=np.zeros((len(worlds), 2), bool))
    return np.where(worlds.over, worlds.banker_out, logistic(trained().judge(inputs)))
