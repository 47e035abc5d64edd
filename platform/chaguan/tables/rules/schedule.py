"""What happens next at a table if nobody does anything, and when."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from django.conf import settings

from chaguan.tables.rules.state import Hand, Occupant, TableState
from games import registry

# How long a stranger may keep others waiting for the next hand.
READY_SECONDS = 90
# How long anyone else keeps a seat between hands without getting ready.
IDLE_SECONDS = 30 * 60


class Chore(NamedTuple):
    due: float
    kind: Literal["bot", "clock", "unseat", "fill", "void", "close"]
    seat: int = 0


def next_chore(state: TableState) -> Chore | None:
    if state.closed:
        return None
    if state.game_slug not in registry.installed():
        return Chore(0, "close")
    hand = state.live_hand
    return min(_during_hand(state, hand) if hand else _between_hands(state), default=None)


def deadline(state: TableState, hand: Hand) -> float:
    return max(hand.turn_at, state.resumed_at) + state.terms.turn_seconds


def _during_hand(state: TableState, hand: Hand) -> Iterator[Chore]:
    if not hand.to_act:
        yield Chore(0, "void")  # only a failed engine leaves a hand that is neither over nor going on
    for seat in hand.to_act:
        if state.played_by_bot(seat):
            delay = min(settings.BOT_DELAY, state.terms.turn_seconds / 2) if any(state.people()) else 0
            yield Chore(hand.turn_at + delay, "bot", seat)
        else:
            yield Chore(deadline(state, hand), "clock", seat)
    for seat, person in state.people():
        if not person.present_on and state.escape_cost(seat) is not None:
            away_since = max(person.away_since, hand.dealt_at, state.resumed_at)
            yield Chore(away_since + state.terms.away_seconds, "unseat", seat)


def _between_hands(state: TableState) -> Iterator[Chore]:
    if state.terms.bots_after is not None and state.free_seats:
        yield Chore(state.vacant_since + state.terms.bots_after, "fill")
    for seat, person in state.people():
        for since, seconds in _patience(state, person):
            yield Chore(max(since, state.resumed_at) + seconds, "unseat", seat)


def _patience(state: TableState, person: Occupant) -> Iterator[tuple[float, int]]:
    """From when, and for how long, the table waits for this person."""
    if person.is_away:
        # A host leaves the page to send invitations, and friends may be slow to come.
        yield person.away_since, IDLE_SECONDS if state.is_private else state.terms.away_seconds
    if not person.ready:
        yield max(each.since for _, each in state.people()), IDLE_SECONDS
        is_awaited = not state.free_seats and any(each.ready for _, each in state.people())
        if is_awaited and not state.is_private:
            yield max(each.since for each in state.seats if each), READY_SECONDS
