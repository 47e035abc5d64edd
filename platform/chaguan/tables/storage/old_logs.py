"""Logs are never rewritten, so a checkpoint of an older format is brought up to date as it is read."""

from msgspec.structs import replace

from chaguan.tables.models import Table
from chaguan.tables.rules import policy
from chaguan.tables.rules.state import TableState

FORMAT = 2


def upgraded(state: TableState) -> TableState:
    """Format 1 knew only rooms and private tables, and no matches. A migration gave each table its match."""
    match, opened_at = Table.objects.values_list("match", "opened_at").get(pk=state.id)
    return replace(
        state,
        format=FORMAT,
        policy=policy.private() if state.room is None else policy.room(),
        match=match or None,
        opened_at=opened_at.timestamp(),
    )
