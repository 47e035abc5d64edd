"""Drawing, standing and scoring."""

from msgspec.structs import replace

from games.actions import Action, Escape
from games.cards import Cards
from games.refusals import N_, Refusal
from games.tuples import put
from shidianban.state import Draw, State

LIMIT = 10.5
MOST_CARDS = 5
PIPS = dict(zip("A23456789T", range(1, 11), strict=True)) | dict.fromkeys("JQK", 0.5)
# Low to high, with what each kind takes from every lower hand.
VALUES = {"bust": 0, "plain": 1, "ten_and_a_half": 2, "five_small": 3}


def total(cards: Cards) -> float:
    return sum(PIPS[card[0]] for card in cards)


def is_bust(cards: Cards) -> bool:
    return total(cards) > LIMIT


def apply(state: State, seat: int, action: Action) -> State:
    if seat not in state.waiting:
        raise Refusal("already_finished", N_("You have finished drawing."))
    finished = replace(state, waiting=tuple(other for other in state.waiting if other != seat))
    if isinstance(action, Escape):
        return replace(finished, escaped=(*state.escaped, seat))
    if seat != state.waiting[0]:
        raise Refusal("not_your_turn", N_("It is not your turn."))
    if not isinstance(action, Draw):
        return finished
    cards = (*state.hands[seat], state.stock[0])
    stops = is_bust(cards) or len(cards) == MOST_CARDS
    return replace(finished if stops else state, hands=put(state.hands, seat, cards), stock=state.stock[1:])


def kind(state: State, seat: int) -> str:
    cards = state.hands[seat]
    if is_bust(cards) or seat in state.escaped:
        return "bust"
    if len(cards) == MOST_CARDS and state.options.five_small:
        return "five_small"
    return "ten_and_a_half" if total(cards) == LIMIT else "plain"


def escape_cost(state: State) -> int:
    """As much as the worst result, so that leaving never pays."""
    return max(VALUES.values()) * (len(state.hands) - 1) * state.stake


def points(state: State, seat: int) -> int:
    if seat in state.escaped:
        return -escape_cost(state)
    others = range(len(state.hands))
    return state.stake * sum(_takes(state, seat, other) - _takes(state, other, seat) for other in others)


def _takes(state: State, seat: int, other: int) -> int:
    ours, theirs = ((VALUES[kind(state, each)], total(state.hands[each])) for each in (seat, other))
    return ours[0] if ours > theirs else 0
