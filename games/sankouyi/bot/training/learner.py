"""Learning from self-play, by proximal policy optimisation with a judge that sees every hand."""

import numpy as np
from numpy.random import Generator

from games.sankouyi.bot import features, instinct
from games.sankouyi.bot.arrays import Ints
from games.sankouyi.bot.network import Networks, logistic
from games.sankouyi.bot.sight import Choices
from games.sankouyi.bot.training.descent import Descent, untrained
from games.sankouyi.bot.training.selfplay import Lesson, deal, play_round

HIDDEN_LAYERS = (96, 48)
GAMES_A_ROUND = 500
DECISIONS_A_STEP = 700
RATE = 0.003  # at first; it falls evenly
TRUST = 0.2  # how far one round may move a choice's likelihood, as a share of it
CURIOSITY = 0.002  # the worth of keeping choices open (entropy), in chance of winning; it falls likewise


class Learner:
    def __init__(self, random: Generator) -> None:
        self._random = random
        world = deal(1, random)
        sight = world.sight()
        choice_inputs, _ = instinct.appraise(sight, sight.choices())
        world_inputs = features.of_worlds(world, np.zeros((1, 2), bool))
        self._chooser = Descent(untrained((choice_inputs.shape[1], *HIDDEN_LAYERS), random))
        self._judge = Descent(untrained((world_inputs.shape[1], *HIDDEN_LAYERS), random))
        self.networks = Networks(self._chooser.network, self._judge.network)

    def learn_a_round(self, to_go: float) -> None:
        """`to_go` falls from 1 towards 0 as the training goes on, and the steps shrink with it."""
        lesson = play_round(self.networks, GAMES_A_ROUND, self._random)
        count = len(lesson.decisions)
        for decisions in np.array_split(self._random.permutation(count), count // DECISIONS_A_STEP):
            self._teach_judge(lesson, decisions, to_go)
            self._teach_chooser(lesson, decisions, to_go)

    def _teach_judge(self, lesson: Lesson, decisions: Ints, to_go: float) -> None:
        activations = self.networks.judge.activations(lesson.decisions.world[decisions])
        errors = logistic(activations[-1][:, 0]) - lesson.banker_chance[decisions]
        self._judge.step(activations, errors / len(decisions), RATE * to_go)

    def _teach_chooser(self, lesson: Lesson, decisions: Ints, to_go: float) -> None:
        counts = lesson.decisions.options
        decisions = decisions[counts[decisions] > 1]
        row = np.repeat(np.arange(len(decisions)), counts[decisions])
        # How far each decision's options lie in the lesson from where they will lie in this step.
        offsets = np.cumsum(counts)[decisions] - np.cumsum(counts[decisions])
        index = np.arange(len(row)) + offsets[row]
        options, choices = lesson.options[index], Choices(row, index)

        activations = self.networks.chooser.activations(options.inputs)
        likelihood = instinct.likelihoods(choices, options.base + activations[-1][:, 0])
        advantage = lesson.advantage[decisions]
        ratio = (likelihood / options.likelihood)[options.taken]
        trusted = np.sign(advantage) * (ratio - 1) < TRUST
        gain = (advantage * ratio * trusted)[row] * (options.taken - likelihood)

        surprise = -np.log(likelihood + 1e-12)
        entropy = np.bincount(row, likelihood * surprise)
        gain += CURIOSITY * to_go * likelihood * (surprise - entropy[row])
        self._chooser.step(activations, -gain / len(decisions), RATE * to_go)
