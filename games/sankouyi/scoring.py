"""Points for a finished hand, and the price of an escape."""

from msgspec import Struct

from games.contract import Outcome
from games.refusals import N_
from games.sankouyi.state import SEATS, TOP_TIER, Ending, State

# What each defender gains, in bids. The banker has three times the opposite.
DEFENDER_GAIN = {"banker_out": -1, "defender_out": 1, "banker_escaped": 2}
# What an escape costs, in bids; during the bidding, in top-tier bids.
BANKER_ESCAPE, DEFENDER_ESCAPE, BIDDING_ESCAPE = 6, 2, 2

COUNTERS = {
    "banker": N_("Hands as banker"),
    "banker_wins": N_("Wins as banker"),
    "outright": N_("Outright bids"),
    "bombs": N_("Bombs played"),
}


class Sheet(Struct, frozen=True):
    ending: Ending
    banker: int | None
    tier: int
    stake: int
    outright: bool
    escaped: tuple[int, ...]


def escape_cost(state: State, seat: int) -> int:
    if state.banker is None:
        return BIDDING_ESCAPE * TOP_TIER * state.stake
    return (BANKER_ESCAPE if seat == state.banker else DEFENDER_ESCAPE) * state.tier * state.stake


def outcome(state: State) -> Outcome | None:
    if state.ending is None:
        return None
    if state.ending == "all_passed":
        return Outcome("redeal")
    return Outcome(
        "finished",
        points=tuple(_points(state, state.ending, seat) for seat in range(SEATS)),
        escaped=state.escaped,
        counters=tuple(_counters(state, seat) for seat in range(SEATS)),
        sheet=Sheet(state.ending, state.banker, state.tier, state.stake, state.outright, state.escaped),
    )


def _points(state: State, ending: Ending, seat: int) -> int:
    if seat in state.escaped:
        return -escape_cost(state, seat)
    if ending == "bidder_escaped":
        return escape_cost(state, seat) // 3
    gain = DEFENDER_GAIN[ending] * state.tier * state.stake
    if ending == "banker_out" and state.outright:
        gain = gain * 4 // 3  # whole, since 直包 is tier 3
    return -3 * gain if seat == state.banker else gain


def _counters(state: State, seat: int) -> dict[str, int]:
    is_banker = seat == state.banker
    return {
        "banker": int(is_banker),
        "banker_wins": int(is_banker and state.ending == "banker_out"),
        "outright": int(is_banker and state.outright),
        "bombs": 0 if seat in state.escaped else state.bombs[seat],  # a bot played out an escaper's cards
    }
