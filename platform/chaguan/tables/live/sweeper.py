"""The safety net: every few seconds, each process finds what timers and Redis may have missed."""

import asyncio
import logging
import time
from itertools import chain, count
from typing import TYPE_CHECKING

from django.db import Error as DatabaseError

from chaguan.tables.live.database import DatabaseThread
from chaguan.tables.live.heartbeat import BEAT_SECONDS
from chaguan.tables.models import Seat
from chaguan.tables.storage import log

if TYPE_CHECKING:
    from chaguan.tables.live.hub import Hub

logger = logging.getLogger(__name__)

OVERDUE_SECONDS = 2  # then a table's own process is presumed not to be coming
UNUSED_SECONDS = 30  # then a table without sockets leaves the cache
SWEEPS_PER_ACCESS_CHECK = 2  # for a ban made by a command, which cannot signal this process


class Sweeper:
    def __init__(self, hub: "Hub") -> None:
        self._hub = hub
        self._thread = DatabaseThread("sweeper")

    async def run(self) -> None:
        hub = self._hub
        for sweeps in count(1):
            await asyncio.sleep(BEAT_SECONDS)
            await self.sweep()
            if sweeps % SWEEPS_PER_ACCESS_CHECK == 0 and hub.clients:
                hub.spawn(hub.check_access(list(chain.from_iterable(hub.clients.values()))))

    async def stop(self) -> None:
        await self._thread.stop()

    async def sweep(self) -> None:
        hub = self._hub
        people = (person for table in hub.tables.values() for _, person in table.state.people())
        workers = {worker for person in people for worker in person.present_on}
        was = hub.heartbeat.healthy_since
        try:
            heads, orphaned = await self._thread.run(self._survey, workers)
        except DatabaseError as error:
            logger.error("The database is out of reach, so the clocks are stopped: %s", error)
            return
        late = time.time() - OVERDUE_SECONDS
        neglected = orphaned | {
            table_id for table_id, (_, due) in heads.items() if due is not None and due < late
        }
        self._forget_unused(keep=neglected)
        for table_id in neglected - hub.tables.keys():
            hub.spawn(hub.visit(table_id))
        after_outage = hub.heartbeat.lapsed or hub.heartbeat.healthy_since != was
        for table_id, table in hub.tables.items():
            head = heads.get(table_id)
            if head is None and not table.state.closed:
                hub.spawn(table.refresh())
            elif head and head.seq > table.state.seq:
                hub.spawn(table.refresh(head.seq))
            if after_outage:
                table.attendant.plan()

    def _forget_unused(self, keep: set[str]) -> None:
        long_ago = time.time() - UNUSED_SECONDS
        for table_id, table in list(self._hub.tables.items()):
            is_busy = table.clients or table.attendant.is_working or table_id in keep
            if not is_busy and table.used_at < long_ago:
                self._hub.tables.pop(table_id).attendant.retire()

    def _survey(self, workers: set[str]) -> tuple[dict[str, log.Head], set[str]]:
        """Where each open log ends, and the tables with a player whose process has died."""
        heartbeat = self._hub.heartbeat
        heartbeat.beat(workers)
        orphans = Seat.objects.filter(away=False).exclude(worker__in=list(heartbeat.beats))
        return log.heads(), set(orphans.values_list("table_id", flat=True))
