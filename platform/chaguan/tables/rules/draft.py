import time
from collections.abc import Callable

from msgspec.structs import replace

from chaguan.tables.rules.events import Change, Event
from chaguan.tables.rules.state import TableState


class Draft:
    """Events that are about to be appended to a table's log, and the state that they would lead to."""

    __slots__ = ("before", "changes", "events", "now", "state")

    def __init__(self, before: TableState, now: float | None = None) -> None:
        self.before = self.state = before
        self.now = time.time() if now is None else now
        self.events: list[Event] = []
        self.changes: set[Change] = set()

    @property
    def is_plain_move(self) -> bool:
        """Most drafts are a move in the middle of a hand, from which nothing else follows."""
        hand = self.state.hand
        return self.changes == {"move"} and hand is not None and bool(hand.to_act)

    def add(self, event: Event) -> None:
        self.state = replace(event.apply(self.state, self.now), seq=self.state.seq + 1)
        self.events.append(event)
        self.changes.add(event.change)


# Adds events to the draft, or raises a Refusal. It may be run again on a newer state.
Command = Callable[[Draft], object]
