"""A small neural network with one output, and the file that holds the trained ones."""

from functools import cache
from pathlib import Path

import numpy as np
from msgspec import Struct

from games.sankouyi.bot.arrays import Floats

WEIGHTS = Path(__file__).with_name("weights.npz")


class Network(Struct, frozen=True):
    """Layers with rectifiers between them. A layer is a matrix whose last row is its bias."""

    layers: list[Floats]

    def __call__(self, inputs: Floats) -> Floats:
        return self.activations(inputs)[-1][:, 0]

    def activations(self, inputs: Floats) -> list[Floats]:
        """The inputs, then what each layer gives."""
        values = [inputs]
        for layer in self.layers:
            value = values[-1] @ layer[:-1]
            value += layer[-1]
            values.append(value if layer is self.layers[-1] else np.maximum(value, 0, out=value))
        return values


class Networks(Struct, frozen=True):
    move_scorer: Network  # scores a move, from what its seat knows
    win_estimator: Network  # gives the log-odds that the banker wins, from all four hands

    def save(self, path: Path) -> None:
        # The keys are those of every weights file made so far.
        named = {"chooser": self.move_scorer, "judge": self.win_estimator}
        arrays = {f"{name}{n}": layer for name in named for n, layer in enumerate(named[name].layers)}
        with path.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **arrays)


@cache
def trained(path: Path = WEIGHTS) -> Networks:
    with np.load(path) as file:
        move_scorer, win_estimator = (
            [file[key] for key in file if key.startswith(name)] for name in ("chooser", "judge")
        )
    return Networks(Network(move_scorer), Network(win_estimator))


def logistic(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)
