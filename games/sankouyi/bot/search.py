"""The strong player's search: it guesses the hidden cards, and tries a few moves on each guess.

In these trials every seat plays by the network, from what it alone could see.
"""

import numpy as np

from games.sankouyi.bot import features, network_policy
from games.sankouyi.bot.arrays import Floats, Ints
from games.sankouyi.bot.network import logistic, trained
from games.sankouyi.bot.observation import BANKER, Choices, Observation
from games.sankouyi.bot.simulation import Simulation, guess_hidden_cards

ENDGAME = 12  # the search begins when some hand is down to so many cards
LAST_CARDS = 3
# Moves are tried if they score within so much of the best. Among the last cards, trials are short.
SCORE_MARGIN, LAST_CARDS_MARGIN = 6, 20
MOVES_TRIED = 4
CHANCE_PER_SCORE = 0.006  # the chance of winning that a point of the network's score is worth

# The bound on the work. Trials stop after the turn that reaches either limit.
TRIALS = 192
MOST_TURNS = 14
MOST_CHOICES = 8000  # weighed, in all the trials together


def scores(observation: Observation, choices: Choices) -> Floats:
    """For an observation of one row: the network's scores, with the first few put in order by trials."""
    scored = network_policy.scores(observation, choices)
    shortest = observation.cards_left.min()
    likely = np.argsort(-scored, kind="stable")[:MOVES_TRIED]
    likely = likely[
        scored.max() - scored[likely] < (SCORE_MARGIN if shortest > LAST_CARDS else LAST_CARDS_MARGIN)
    ]
    if shortest <= ENDGAME and len(likely) > 1:
        chances = try_moves(observation, choices.move[likely], TRIALS // len(likely)).mean(axis=1)
        scored[likely] += chances / CHANCE_PER_SCORE
    return scored


def try_moves(observation: Observation, moves: Ints, guesses: int, seed: int = 0) -> Floats:
    """[move, guess]: the chance that the seat's side wins. Every move meets the same guesses."""
    simulation = guess_hidden_cards(observation, guesses, np.random.default_rng(seed))[
        np.tile(np.arange(guesses), len(moves))
    ]
    simulation.play(np.arange(len(simulation)), np.repeat(moves, guesses))
    weighed = 0
    for _ in range(MOST_TURNS):
        live = simulation.skip_forced_passes()
        if not len(live) or weighed >= MOST_CHOICES:
            break
        weighed += simulation.play_by(network_policy.scores, live)
    chances = banker_chances(simulation).reshape(len(moves), guesses)
    return chances if observation.seat[0] == BANKER else 1 - chances


def banker_chances(simulation: Simulation) -> Floats:
    """The result where play is over, and elsewhere the network's estimate."""
    simulation.skip_forced_passes()
    inputs = features.of_simulation(simulation, plain_sides=np.zeros((len(simulation), 2), bool))
    return np.where(simulation.over, simulation.banker_out, logistic(trained().win_estimator(inputs)))
