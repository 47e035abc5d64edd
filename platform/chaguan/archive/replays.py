"""Playing a stored hand through its engine again."""

from typing import Any

import msgspec

from chaguan.archive.models import Hand
from games.records import Illegal, Record, read_record, result_of
from games.refusals import Malformed


def replayable(hand: Hand) -> tuple[Record, list[Any]] | None:
    """The record and its states; None if the game is gone, or its rules now give another result."""
    try:
        record = read_record(hand.record)
        states = record.states()
    except (Malformed, Illegal):
        return None
    return (record, states) if result_of(record.game.outcome(states[-1])) == hand.result else None


def positions(hand: Hand) -> list[Any]:
    """Every seat's own view, which together open all cards: before each move, and after the last."""
    if not (replay := replayable(hand)):
        return []
    record, states = replay
    seats = range(record.game.seat_count(states[0]))
    return [msgspec.to_builtins([record.game.view(state, seat) for seat in seats]) for state in states]
