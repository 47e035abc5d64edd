"""Every few seconds a process catches up with news that it missed, and takes on neglected tables."""

import logging
from contextlib import suppress

from django.db import Error as DatabaseError

from chaguan.tables.live.cache import TableCache
from chaguan.tables.live.database import DatabaseThread
from chaguan.tables.live.heartbeat import BEAT_SECONDS
from chaguan.tables.live.services import Services
from chaguan.tables.live.slicing import in_slices
from chaguan.tables.storage import due, log

logger = logging.getLogger(__name__)

OVERDUE_SECONDS = 2  # then a table's own process is presumed not to be coming
CLAIM_SECONDS = 2 * BEAT_SECONDS


class Sweeper:
    def __init__(self, services: Services, tables: TableCache) -> None:
        self._services, self._tables = services, tables
        self._thread = DatabaseThread("sweeper")

    async def run(self) -> None:
        while True:
            await self._services.clock.sleep(BEAT_SECONDS)
            await self.sweep()

    async def stop(self) -> None:
        await self._thread.stop()

    async def sweep(self) -> None:
        services, held, heartbeat = self._services, self._tables.held, self._services.heartbeat
        workers: set[str] = set()
        async for tables in in_slices(held.values()):
            workers.update(*(each.present_on for table in tables for each in table.state.seats if each))
        was, until = heartbeat.healthy_since, services.clock.now() + CLAIM_SECONDS
        try:
            heads, claimed = await self._thread.run(self._survey, workers, list(held), until)
        except DatabaseError as error:
            logger.error("The database is out of reach, so the clocks are stopped: %s", error)
            return
        await self._tables.forget_unused()
        for table_id in claimed:
            services.spawn(self._take_on(table_id, until))
        after_outage = heartbeat.lapsed or heartbeat.healthy_since != was
        async for tables in in_slices(held.values()):
            for table in tables:
                if (seq := heads.get(table.state.id, 0)) > table.state.seq:
                    services.spawn(table.refresh(seq))
                if after_outage:
                    table.chores.plan()

    def _survey(self, workers: set[str], held: list[str], until: float) -> tuple[dict[str, int], list[str]]:
        heartbeat = self._services.heartbeat
        heartbeat.beat(workers)
        late = self._services.clock.now() - OVERDUE_SECONDS
        return log.heads(held), due.claim(late, heartbeat.beats, until)

    async def _take_on(self, table_id: str, until: float) -> None:
        with suppress(DatabaseError):  # the claim runs out
            table = await self._tables.get(table_id)
            await table.refresh()
            state, living = table.state, self._services.heartbeat.beats.keys()
            is_orphaned = any(person.present_on - living for _, person in state.people())
            due_at = due.time_of(state)
            if state.closed or (not is_orphaned and (due_at is None or due_at > until)):
                await self._thread.run(due.release, state, until)
