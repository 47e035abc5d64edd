"""A network's score for each move, learnt in self-play."""

import numpy as np

from games.sankouyi.bot import features
from games.sankouyi.bot.arrays import Floats
from games.sankouyi.bot.moves import SIZE
from games.sankouyi.bot.network import trained
from games.sankouyi.bot.observation import Choices, Observation
from games.sankouyi.bot.split import split_after

GOING_OUT = 1000


def inputs_and_base_scores(observation: Observation, choices: Choices) -> tuple[Floats, Floats]:
    """The network's inputs, and the scores that it corrects: go out, or else leave the cheapest hand."""
    rest = split_after(observation, choices)
    goes_out = SIZE[choices.move] == observation.at(observation.cards_left, observation.seat)[choices.row]
    return features.of_choices(observation, choices, rest), GOING_OUT * goes_out - 2 * rest.cost


def scores(observation: Observation, choices: Choices) -> Floats:
    inputs, base = inputs_and_base_scores(observation, choices)
    return base + trained().move_scorer(inputs)


def likelihoods(choices: Choices, scores: Floats) -> Floats:
    """Scores as shares of 1 in each row (the softmax): how often self-play makes each choice."""
    starts = choices.starts()
    odds = np.exp(scores - np.maximum.reduceat(scores, starts)[choices.row])
    return np.asarray(odds / np.add.reduceat(odds, starts)[choices.row])
