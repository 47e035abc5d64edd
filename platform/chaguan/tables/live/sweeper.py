"""The safety net: every few seconds, each process finds what timers and Redis may have missed."""

import logging

from django.db import Error as DatabaseError

from chaguan.tables.live.cache import TableCache
from chaguan.tables.live.database import DatabaseThread
from chaguan.tables.live.heartbeat import BEAT_SECONDS
from chaguan.tables.live.services import Services
from chaguan.tables.models import Seat
from chaguan.tables.storage import log

logger = logging.getLogger(__name__)

OVERDUE_SECONDS = 2  # then a table's own process is presumed not to be coming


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
        people = (person for table in held.values() for _, person in table.state.people())
        workers = {worker for person in people for worker in person.present_on}
        was = heartbeat.healthy_since
        try:
            heads, orphaned = await self._thread.run(self._survey, workers)
        except DatabaseError as error:
            logger.error("The database is out of reach, so the clocks are stopped: %s", error)
            return
        late = services.clock.now() - OVERDUE_SECONDS
        neglected = orphaned | {
            table_id for table_id, (_, due) in heads.items() if due is not None and due < late
        }
        self._tables.forget_unused(keep=neglected)
        for table_id in neglected - held.keys():
            services.spawn(self._tables.visit(table_id))
        after_outage = heartbeat.lapsed or heartbeat.healthy_since != was
        for table_id, table in held.items():
            head, state = heads.get(table_id), table.state
            awaits_rematch = state.can_rematch and table.clients and not state.next_table
            if head is None and (not state.closed or awaits_rematch):
                services.spawn(table.refresh())
            elif head and head.seq > state.seq:
                services.spawn(table.refresh(head.seq))
            if after_outage:
                table.chores.plan()

    def _survey(self, workers: set[str]) -> tuple[dict[str, log.Head], set[str]]:
        """Where each open log ends, and the tables with a player whose process has died."""
        heartbeat = self._services.heartbeat
        heartbeat.beat(workers)
        orphans = Seat.objects.filter(away=False).exclude(worker__in=list(heartbeat.beats))
        return log.heads(), set(orphans.values_list("table_id", flat=True))
