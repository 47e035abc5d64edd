"""What the tables announce to the apps above them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.dispatch import Signal

from games.records import Record


@dataclass(frozen=True)
class ScoredSeat:
    player_id: int | None  # None for a bot
    level: int  # when the hand was dealt
    points: int
    escaped: bool
    counters: dict[str, int]
    coins: int  # won or lost, apart from the fee; 0 for a bot and at an unranked table
    fee: int


@dataclass(frozen=True)
class ScoredHand:
    id: str
    table_id: str
    room_id: int | None  # None at a private table
    ranked: bool
    rate: int
    record: Record
    result: dict[str, Any]
    sheet: Any  # as JSON
    proof: dict[str, Any]  # commitment, seed, entropy, redeals
    seats: tuple[ScoredSeat, ...]
    dealt_at: datetime
    scored_at: datetime


# Sent with `hand`, a ScoredHand, inside the transaction that holds the hand's last action and its settlement.
hand_scored = Signal()

# Sent with `table_id` and `seq`, after the commit, when a view or a command has changed a table.
table_changed = Signal()
