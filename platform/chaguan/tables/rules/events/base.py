from typing import ClassVar, Literal

from msgspec import Struct

from chaguan.tables.rules.state import TableState

# What an event is, to those who must act on it: see storage/lifecycle.py.
Change = Literal["open", "seating", "ready", "pause", "deal", "move", "end", "close", "other"]


class Event(Struct, frozen=True, tag=True):
    change: ClassVar[Change] = "other"
    is_checkpoint: ClassVar[bool] = False  # it holds the whole state, so nothing before it need be read

    def apply(self, state: TableState, at: float) -> TableState:
        raise NotImplementedError

    def apply_without_engine(self, state: TableState, at: float) -> TableState:
        """For a log that today's engine cannot replay. Its hand is left without a position, to be voided."""
        return self.apply(state, at)
