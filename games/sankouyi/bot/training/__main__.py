"""Train the strong player's networks from nothing. The defaults made the committed weights."""

from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser
from pathlib import Path

import numpy as np
from rich.progress import track

from games.sankouyi.bot.network import WEIGHTS
from games.sankouyi.bot.training.learner import GAMES_A_ROUND, Learner


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter)
    parser.add_argument("--rounds", type=int, default=490, help=f"of {GAMES_A_ROUND} hands each")
    parser.add_argument("--horizon", type=int, default=600, help="the round by which learning would die away")
    parser.add_argument("--seed", type=int, default=1, help="for the deals and the first weights")
    parser.add_argument("--output", type=Path, default=WEIGHTS, help="rewritten after every round")
    arguments = parser.parse_args()
    if arguments.rounds > arguments.horizon:
        parser.error("--rounds cannot go beyond --horizon")

    learner = Learner(np.random.default_rng(arguments.seed))
    for done in track(range(arguments.rounds), description="Self-play"):
        learner.learn_a_round(remaining=1 - done / arguments.horizon)
        learner.networks.save(arguments.output)


if __name__ == "__main__":
    main()
