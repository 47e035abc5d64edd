"""How the arena shares out a deal: each bot plays it once as the banker and once as the three defenders."""

from collections.abc import Sequence
from functools import partial

from games.actions import Action
from games.contract import Trial
from games.sankouyi import rules
from games.sankouyi.state import SEATS, TOP_TIER, Bid, Pass, State


def _both_sides(bidding: Sequence[Action], state: State) -> list[Trial[State]]:
    banker = state.first_bidder
    for action in bidding:
        state = rules.apply(state, state.turn, action)
    defenders = tuple(seat for seat in range(SEATS) if seat != banker)
    return [Trial(state, (banker,), "banker"), Trial(state, defenders, "defenders")]


# The first seat to speak is made the banker, whatever it holds.
PAIRINGS = {
    "one-bomb": partial(_both_sides, [Bid(1), Pass(), Pass(), Pass()]),  # 废弹 binds every defender
    "outright": partial(_both_sides, [Bid(TOP_TIER)]),  # 直包: it binds none
}
