"""What players, clocks and staff may do at a table. Pure: each only adds to a draft, or refuses."""

from typing import Any

import msgspec

from chaguan.tables.rules.draft import Draft
from chaguan.tables.rules.events import Acted, Actor, AutoplaySet, Closed, Ended, Left, Readied, Sat, Voted
from chaguan.tables.rules.schedule import Chore
from chaguan.tables.rules.state import Closure, Ending, Hand, Identity, TableState
from games.actions import Action, Escape
from games.refusals import N_, Refusal
from games.shuffle import Chance, new_seed


def seat_of(state: TableState, player: int | None) -> int:
    _check_open(state)
    seat = state.seat_of(player)
    if seat is None:
        raise _not_seated()
    return seat


def live_hand(state: TableState) -> Hand:
    if state.live_hand is None:
        raise Refusal("hand_over", N_("No hand is being played."))
    return state.live_hand


def sit(draft: Draft, who: Identity) -> None:
    _check_open(draft.state)
    if draft.state.seat_of(who.player) is not None:
        return
    if not draft.state.free_seats:
        raise _full()
    draft.add(Sat(draft.state.free_seats[0], who))


def seat_bots(draft: Draft, count: int | None = None) -> None:
    """Into the last free seats, so that friends who come later sit side by side."""
    for seat in draft.state.free_seats[::-1][:count]:
        draft.add(Sat(seat, Identity()))


def ready(draft: Draft, player: int | None, entropy: str = "") -> None:
    seat = seat_of(draft.state, player)
    if not draft.state.occupant(seat).ready:  # true throughout a hand, so a resent `ready` does no harm
        draft.add(Readied(seat, entropy))


def act(draft: Draft, player: int | None, hand_id: str | None, nth: int, action: dict[str, Any]) -> None:
    state = draft.state
    seat = seat_of(state, player)
    if state.hand is None or (state.hand.id, state.hand.nth[seat]) != (hand_id, nth):
        raise _stale()
    if action.get("seat", seat) != seat:
        raise Refusal("not_your_seat", N_("You can act only for your own seat."))
    live_hand(state)
    move = state.game.read_action(action)
    play(draft, seat, move, "player")
    if isinstance(move, Escape):
        draft.add(Left(seat))


def play(draft: Draft, seat: int, action: Action, by: Actor) -> None:
    """Every move comes through here, whoever makes it."""
    draft.add(Acted(seat, msgspec.to_builtins(action), by))


def set_autoplay(draft: Draft, player: int | None, on: bool) -> None:
    seat = seat_of(draft.state, player)
    occupant = draft.state.occupant(seat)
    if occupant.autoplay != on or occupant.timeouts:
        draft.add(AutoplaySet(seat, on))


def leave(draft: Draft, player: int | None, hand_id: str | msgspec.UnsetType | None = msgspec.UNSET) -> None:
    """With `hand_id`, only if that is still the latest hand: the price of leaving was quoted for it."""
    state = draft.state
    seat = state.seat_of(player)  # at a closed table too
    if seat is None:
        raise _not_seated()
    if hand_id is not msgspec.UNSET and hand_id != (state.hand and state.hand.id):
        raise _stale()
    unseat(draft, seat, "player")


def unseat(draft: Draft, seat: int, by: Actor) -> None:
    if draft.state.escape_cost(seat) is not None:
        play(draft, seat, Escape(), by)
    draft.add(Left(seat))


def add_bot(draft: Draft, player: int | None) -> None:
    _check_host(draft.state, player)
    if not draft.state.free_seats:
        raise _full()
    seat_bots(draft, 1)


def remove_bot(draft: Draft, player: int | None, seat: int) -> None:
    _check_host(draft.state, player)
    if seat not in [index for index, each in enumerate(draft.state.seats) if each and each.is_bot]:
        raise Refusal("no_bot", N_("No bot sits there."))
    draft.add(Left(seat))


def vote(draft: Draft, player: int | None, dissolve: bool) -> None:
    seat = seat_of(draft.state, player)
    if not draft.state.is_private:
        raise Refusal("not_private", N_("Only a private table can be dissolved."))
    if draft.state.occupant(seat).dissolve != dissolve:
        draft.add(Voted(seat, dissolve))


def count_votes(draft: Draft) -> None:
    """A vote can make a majority, and so can someone's leaving."""
    votes = [person.dissolve for _, person in draft.state.people()]
    if 2 * sum(votes) > len(votes):
        close(draft, "dissolved")


def void_hand(draft: Draft) -> None:
    if draft.state.live_hand:
        draft.add(Ended(Ending("void"), new_seed()))


def close(draft: Draft, why: Closure) -> None:
    if not draft.state.closed:
        void_hand(draft)
        draft.add(Closed(why))


def do_chore(draft: Draft, chore: Chore) -> None:
    """Any chore but a bot's move, which takes thought."""
    match chore.kind:
        case "clock":
            position = live_hand(draft.state).position
            action = draft.state.game.on_timeout(position, chore.seat, Chance(new_seed()))
            play(draft, chore.seat, action, "clock")
        case "unseat":
            unseat(draft, chore.seat, "clock")
        case "fill":
            seat_bots(draft)
        case "void":
            void_hand(draft)
        case "close":
            close(draft, "staff")


def _check_open(state: TableState) -> None:
    if state.closed:
        raise Refusal("table_closed", N_("This table has closed."))


def _check_host(state: TableState, player: int | None) -> None:
    if seat_of(state, player) != state.host:
        raise Refusal("not_host", N_("Only the host of a private table can do that."))
    if state.live_hand:
        raise Refusal("hand_in_progress", N_("Wait until this hand is over."))


def _stale() -> Refusal:
    return Refusal("stale", N_("The table has moved on."))


def _not_seated() -> Refusal:
    return Refusal("not_seated", N_("You have no seat at this table."))


def _full() -> Refusal:
    return Refusal("table_full", N_("There is no free seat at this table."))
