import time
from collections.abc import Callable

from msgspec.structs import replace

from chaguan.tables.rules.events import Event
from chaguan.tables.rules.state import TableState


class Draft:
    """Events that are about to be appended to a table's log, and the state that they would lead to."""

    __slots__ = ("before", "events", "now", "state")

    def __init__(self, before: TableState, now: float | None = None) -> None:
        self.before = self.state = before
        self.now = time.time() if now is None else now
        self.events: list[Event] = []

    def add(self, event: Event) -> None:
        self.state = replace(event.apply(self.state, self.now), seq=self.state.seq + 1)
        self.events.append(event)


# Adds events to the draft, or raises a Refusal. It may be run again on a newer state.
Command = Callable[[Draft], None]
