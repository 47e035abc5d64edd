"""Learning from self-play, by proximal policy optimisation with a win estimator that sees every hand."""

import numpy as np
from numpy.random import Generator

from games.sankouyi.bot import features, network_policy
from games.sankouyi.bot.arrays import Ints
from games.sankouyi.bot.network import Networks, logistic
from games.sankouyi.bot.observation import Choices
from games.sankouyi.bot.training.optimiser import Adam, untrained
from games.sankouyi.bot.training.selfplay import Samples, deal, play_round

HIDDEN_LAYERS = (96, 48)
GAMES_A_ROUND = 500
DECISIONS_A_STEP = 700
RATE = 0.003  # at first; it falls evenly
CLIP_RANGE = 0.2  # how far one round may move a choice's likelihood, as a share of it
ENTROPY_BONUS = 0.002  # the worth of keeping choices open (entropy), in chance of winning; it falls likewise


class Learner:
    def __init__(self, random: Generator) -> None:
        self._random = random
        simulation = deal(1, random)
        observation = simulation.observation()
        choice_inputs, _ = network_policy.inputs_and_base_scores(observation, observation.choices())
        simulation_inputs = features.of_simulation(simulation, np.zeros((1, 2), bool))
        self._move_scorer = Adam(untrained((choice_inputs.shape[1], *HIDDEN_LAYERS), random))
        self._win_estimator = Adam(untrained((simulation_inputs.shape[1], *HIDDEN_LAYERS), random))
        self.networks = Networks(self._move_scorer.network, self._win_estimator.network)

    def learn_a_round(self, remaining: float) -> None:
        """`remaining` falls from 1 towards 0 as the training goes on, and the steps shrink with it."""
        samples = play_round(self.networks, GAMES_A_ROUND, self._random)
        count = len(samples.decisions)
        for decisions in np.array_split(self._random.permutation(count), count // DECISIONS_A_STEP):
            self._train_win_estimator(samples, decisions, remaining)
            self._train_move_scorer(samples, decisions, remaining)

    def _train_win_estimator(self, samples: Samples, decisions: Ints, remaining: float) -> None:
        activations = self.networks.win_estimator.activations(samples.decisions.estimator_inputs[decisions])
        errors = logistic(activations[-1][:, 0]) - samples.banker_chance[decisions]
        self._win_estimator.step(activations, errors / len(decisions), RATE * remaining)

    def _train_move_scorer(self, samples: Samples, decisions: Ints, remaining: float) -> None:
        counts = samples.decisions.options
        decisions = decisions[counts[decisions] > 1]
        row = np.repeat(np.arange(len(decisions)), counts[decisions])
        # How far each decision's options lie in the samples from where they will lie in this step.
        offsets = np.cumsum(counts)[decisions] - np.cumsum(counts[decisions])
        index = np.arange(len(row)) + offsets[row]
        options, choices = samples.options[index], Choices(row, index)

        activations = self.networks.move_scorer.activations(options.inputs)
        likelihood = network_policy.likelihoods(choices, options.base + activations[-1][:, 0])
        advantage = samples.advantage[decisions]
        ratio = (likelihood / options.likelihood)[options.taken]
        trusted = np.sign(advantage) * (ratio - 1) < CLIP_RANGE
        gain = (advantage * ratio * trusted)[row] * (options.taken - likelihood)

        surprise = -np.log(likelihood + 1e-12)
        entropy = np.bincount(row, likelihood * surprise)
        gain += ENTROPY_BONUS * remaining * likelihood * (surprise - entropy[row])
        self._move_scorer.step(activations, -gain / len(decisions), RATE * remaining)
