"""The tables that this process holds."""

from contextlib import suppress

from django.db import Error as DatabaseError

from chaguan.tables.live.services import Services
from chaguan.tables.live.slicing import in_slices
from chaguan.tables.live.table import LiveTable
from chaguan.tables.storage import log

UNUSED_SECONDS = 30  # then a table without sockets is let go


class TableCache:
    def __init__(self, services: Services) -> None:
        self.held: dict[str, LiveTable] = {}
        self._services = services

    async def get(self, table_id: str) -> LiveTable:
        if table_id not in self.held:
            state = await self._services.reader.run(log.load, table_id)
            if table_id not in self.held:  # still
                self.held[table_id] = LiveTable(self._services, state)
                self.held[table_id].chores.plan()
        self.held[table_id].used_at = self._services.clock.now()
        return self.held[table_id]

    async def visit(self, table_id: str, seq: int | None = None) -> None:
        """Bring a table up to date, and take on its chores."""
        with suppress(DatabaseError):
            await (await self.get(table_id)).refresh(seq)

    async def forget_unused(self) -> None:
        long_ago = self._services.clock.now() - UNUSED_SECONDS
        async for tables in in_slices(self.held.values()):
            for table in tables:
                is_used = table.clients or table.used_at >= long_ago or table.chores.is_working
                if not is_used and not self._is_named_at(table):
                    self.held.pop(table.state.id).chores.stop()

    def _is_named_at(self, table: LiveTable) -> bool:
        """Until the log says that its players have gone, no other process will attend to it."""
        worker, state = self._services.heartbeat.worker, table.state
        return not state.closed and any(worker in person.present_on for _, person in state.people())
