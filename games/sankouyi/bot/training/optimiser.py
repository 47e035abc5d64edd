"""Gradient descent on a network: back-propagation, and Adam's steps."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from games.sankouyi.bot.arrays import Floats
from games.sankouyi.bot.network import Network

MEAN_DECAY, SQUARE_DECAY = 0.9, 0.995


def untrained(widths: Sequence[int], random: Generator) -> Network:
    """A network that gives 0 for everything. `widths` are those of its input and its hidden layers."""
    hidden = [random.normal(0, inputs**-0.5, (inputs + 1, outputs)) for inputs, outputs in pairwise(widths)]
    return Network([layer.astype(np.float32) for layer in (*hidden, np.zeros((widths[-1] + 1, 1)))])


def gradients(network: Network, activations: Sequence[Floats], slopes: Floats) -> list[Floats]:
    """The loss's gradient for each layer, given its slope at each output."""
    found = []
    error = slopes[:, None].astype(activations[-1].dtype)
    for layer, inputs in zip(network.layers[::-1], activations[-2::-1], strict=True):
        found.append(np.vstack([inputs.T @ error, error.sum(axis=0)]))
        if layer is not network.layers[0]:
            error = (error @ layer[:-1].T) * (inputs > 0)
    return found[::-1]


class Adam:
    def __init__(self, network: Network) -> None:
        self.network = network
        self._means = [np.zeros_like(layer) for layer in network.layers]
        self._squares = [np.zeros_like(layer) for layer in network.layers]
        self._steps = 0

    def step(self, activations: Sequence[Floats], slopes: Floats, rate: float) -> None:
        self._steps += 1
        rate *= (1 - SQUARE_DECAY**self._steps) ** 0.5 / (1 - MEAN_DECAY**self._steps)
        found = gradients(self.network, activations, slopes)
        for layer, mean, square, gradient in zip(
            self.network.layers, self._means, self._squares, found, strict=True
        ):
            mean += (1 - MEAN_DECAY) * (gradient - mean)
            # The floor keeps an idle weight's moments from sinking to subnormal numbers, which are slow.
            square += (1 - SQUARE_DECAY) * (gradient**2 + 1e-16 - square)
            mean[np.abs(mean) < 1e-20] = 0
            layer -= rate * mean / np.sqrt(square)
