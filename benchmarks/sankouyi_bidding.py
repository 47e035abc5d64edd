"""三扣一's bidding against fixed rules: `OPENBLAS_NUM_THREADS=1 python benchmarks/sankouyi_bidding.py`.

Only the bids differ: the strong bot's network plays every seat's cards, without its search. Exits 1 unless
the strong bidder beats every rule, both ways round. The deals are not those of self-play.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import count, islice
from statistics import fmean
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from games import arena
from games.advice import Bot, Strength
from games.sankouyi import GAME
from games.sankouyi.bot import network_policy
from games.sankouyi.bot.contracts import CONTRACTS, contract_of, every_contract
from games.sankouyi.bot.moves import count_ranks
from games.sankouyi.state import SEATS, TOP_TIER, Bid, Options, Pass, State
from games.sankouyi.view import View
from games.shuffle import Chance

DEALS_AT_ONCE = 100

RULES: Mapping[str, Bot[View]] = {
    "always pass": lambda view: Pass(),
    "always bid 3": lambda view: Bid(TOP_TIER),
    "always raise by 1": lambda view: Bid(view.tier + 1),
    "3 if last, else pass": lambda view: Bid(TOP_TIER) if view.bids.count(None) == 1 else Pass(),
    "plain's count": partial(GAME.advisor.choose, strength=Strength.PLAIN),
}


class Board(NamedTuple):
    start: State  # seat 0 speaks first
    banker_wins: list[bool]  # under each contract


def boards(options: Options, seed: str) -> Iterator[Board]:
    deals = (GAME.deal(SEATS, options, Chance(seed, [str(number)])) for number in count())
    while True:
        starts = [
            GAME.start(replace(deal, first_bidder=0), options, 1) for deal in islice(deals, DEALS_AT_ONCE)
        ]
        piles = np.array([[count_ranks(pile) for pile in (*start.hands, start.bottom)] for start in starts])
        simulation = every_contract(
            piles[:, :SEATS], piles[:, SEATS], np.full(len(piles), options.void_jokers)
        )
        while len(live := simulation.skip_forced_passes()):
            simulation.play_by(network_policy.scores, live)
        yield from map(Board, starts, simulation.banker_out.reshape(len(CONTRACTS), -1).T.tolist())


def points(board: Board, challenger: arena.Entrant, rival: arena.Entrant) -> float:
    """The challenger's mean over the four seats, with the rival in the other three. A redeal scores 0."""
    taken = []
    for seat in range(SEATS):
        state = board.start
        while state.banker is None and state.ending is None:
            bidder = challenger if state.turn == seat else rival
            state = GAME.act(state, state.turn, bidder.choose(GAME.view(state, state.turn)))
        if state.banker is not None:
            won = board.banker_wins[contract_of([bid for bid in state.bids if bid is not None])]
            state = replace(state, ending="banker_out" if won else "defender_out")
        outcome = GAME.outcome(state)
        taken.append(outcome.points[seat] if outcome and outcome.points else 0)
    return fmean(taken)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--void-jokers", action="store_true", help="play with 废王")
    parser.add_argument("--seed", default="benchmark")
    arguments = parser.parse_args()
    played = list(islice(boards(Options(arguments.void_jokers), arguments.seed), arguments.deals))
    strong = arena.Entrant(partial(GAME.advisor.choose, strength=Strength.STRONG))
    missed = False
    for name, bot in RULES.items():
        rule = arena.Entrant(bot)
        ours = arena.estimate([points(board, strong, rule) for board in played])
        theirs = arena.estimate([points(board, rule, strong) for board in played])
        met = ours.mean > ours.margin and -theirs.mean > theirs.margin
        print(
            "met   " if met else "MISSED",
            f"{name}: strong among three of it {ours.mean:+.2f} ± {ours.margin:.2f} a hand; "
            f"it among three strong {theirs.mean:+.2f} ± {theirs.margin:.2f}",
            flush=True,
        )
        missed |= not met
    print(f"{strong.moves} strong bids, {1000 * strong.seconds / strong.moves:.2f} ms each")
    sys.exit(missed)


if __name__ == "__main__":
    main()
