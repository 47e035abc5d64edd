"""The 三扣一 bots against their targets: `OPENBLAS_NUM_THREADS=1 python benchmarks/sankouyi_bots.py`.

Exits 1 if a target is missed. Times are CPU times, and the deals are not those of self-play.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from statistics import fmean, quantiles
from time import process_time
from typing import NamedTuple

from games import arena
from games.advice import Strength
from games.sankouyi import GAME
from games.sankouyi.state import SEATS, Options
from games.shuffle import Chance

SEED = "benchmark"
TIMED_HANDS = 30
MOST_MILLISECONDS = 20


class Contest(NamedTuple):
    challenger: str
    rival: str
    pairing: str
    target: float = 0.5  # the interval must lie above it


CONTESTS = [
    Contest("strong", "plain", "one-bomb", target=0.75),
    Contest("strong", "plain", "outright", target=0.75),
    Contest("strong", "sound", "one-bomb"),
    Contest("sound", "plain", "one-bomb"),
    Contest("strong", "planner", "one-bomb"),
]


def strength(deals: int) -> Iterator[tuple[str, bool]]:
    bots = arena.bots(GAME)
    for challenger, rival, pairing, target in CONTESTS:
        entrants = arena.Entrant(bots[challenger]), arena.Entrant(bots[rival])
        match = arena.Match(GAME, *entrants, GAME.pairings[pairing], SEATS, Options(), SEED)
        standings = arena.standings(map(match.play, range(deals)))
        shares = (f"{role} {each.wins.mean:.1%} ± {each.wins.margin:.1%}" for role, each in standings.items())
        wins = standings[arena.OVERALL].wins
        yield (
            f"{challenger} against {rival}, {pairing}: {', '.join(shares)} (target: over {target:.0%})",
            wins.mean - wins.margin > target,
        )


def speed() -> Iterator[tuple[str, bool]]:
    times = [milliseconds for number in range(TIMED_HANDS) for milliseconds in move_times(number)]
    yield (
        f"{len(times)} strong moves: mean {fmean(times):.1f} ms, 99th percentile "
        f"{quantiles(times, n=100)[-1]:.0f} ms, longest {max(times):.0f} ms (target: {MOST_MILLISECONDS})",
        fmean(times) <= MOST_MILLISECONDS,
    )


def move_times(number: int) -> Iterator[float]:
    """For each move of one hand among four strong bots, bids and passes included."""
    state = GAME.start(GAME.deal(SEATS, Options(), Chance(SEED, [str(number)])), Options(), 1)
    while state.ending is None:
        view = GAME.view(state, state.turn)
        started = process_time()
        action = GAME.advisor.choose(view, Strength.STRONG)
        yield 1000 * (process_time() - started)
        state = GAME.act(state, state.turn, action)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["speed", "strength"])
    parser.add_argument("--deals", type=int, default=150, help="for each contest")
    arguments = parser.parse_args()
    parts = {"speed": speed(), "strength": strength(arguments.deals)}
    missed = False
    for part in [arguments.only] if arguments.only else parts:
        for line, met in parts[part]:
            print("met   " if met else "MISSED", line, flush=True)
            missed |= not met
    sys.exit(missed)


if __name__ == "__main__":
    main()
