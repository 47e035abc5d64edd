"""All that one server process holds: its tables, its clients, and its links to the database and to Redis."""

import asyncio
import time
from collections.abc import Coroutine
from contextlib import suppress
from contextvars import Context
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import translation

from accounts.signals import access_changed
from chaguan.tables import bot_pool
from chaguan.tables.live import credentials, metrics
from chaguan.tables.live.client import Client, too_fast
from chaguan.tables.live.database import DatabaseThread
from chaguan.tables.live.heartbeat import Heartbeat
from chaguan.tables.live.relay import News, Relay
from chaguan.tables.live.sweeper import Sweeper
from chaguan.tables.live.table import LiveTable
from chaguan.tables.live.writer import Writer
from chaguan.tables.rules.state import TableState
from chaguan.tables.signals import table_changed
from chaguan.tables.storage import log


class Hub:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.tables: dict[str, LiveTable] = {}
        self.clients: dict[int, list[Client]] = {}  # by player
        self.heartbeat = Heartbeat()
        self.reader = DatabaseThread("reader")
        # Signing in, chat and the like may wait on a lock or on Redis; catching up with a log must not.
        self.background = DatabaseThread("background")
        self.writer = Writer()
        self.is_stopping = False
        self._relay = Relay(self.heartbeat.worker, self._hear)
        self._sweeper = Sweeper(self)
        self._tasks: set[asyncio.Task[None]] = set()

    async def start(self) -> None:
        table_changed.connect(self._table_changed)
        access_changed.connect(self._access_changed)
        metrics.TABLES.set_function(lambda: len(self.tables))
        metrics.SOCKETS.set_function(lambda: sum(map(len, list(self.clients.values()))))
        self.spawn(self._relay.run())
        await self._sweeper.sweep()
        self.spawn(self._sweeper.run())

    async def stop(self) -> None:
        """Nobody is logged as gone: to the other processes and the next, this is an outage like any other."""
        self.is_stopping = True
        table_changed.disconnect(self._table_changed)
        access_changed.disconnect(self._access_changed)
        for table in self.tables.values():
            table.attendant.retire()
        while self._tasks:  # more than once, since the Redis libraries can swallow a cancellation
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=1)
        await self.writer.stop()
        with suppress(DatabaseError):
            await self.reader.run(self.heartbeat.retire)
        await asyncio.gather(self.reader.stop(), self.background.stop(), self._sweeper.stop())
        bot_pool.bots.stop()
        bot_pool.reviewers.stop()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        if self.is_stopping:
            work.close()
            return
        # A fresh context, or the task would keep alive the request that happened to start it.
        task = self.loop.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def table(self, table_id: str) -> LiveTable:
        if table_id not in self.tables:
            state = await self.reader.run(log.load, table_id)
            if table_id not in self.tables:  # still
                self.tables[table_id] = LiveTable(self, state)
                self.tables[table_id].attendant.plan()
        self.tables[table_id].used_at = time.time()
        return self.tables[table_id]

    async def visit(self, table_id: str, seq: int | None = None) -> None:
        """Bring a table up to date, and take on its chores."""
        with suppress(DatabaseError):
            await (await self.table(table_id)).refresh(seq)

    def enrol(self, client: Client) -> None:
        others = self.clients.setdefault(client.credentials.player_id, [])
        if len(others) >= settings.SOCKETS_PER_PLAYER:
            raise too_fast()
        others.append(client)

    def forget(self, client: Client) -> None:
        others = self.clients.get(client.credentials.player_id, [])
        if client in others:
            others.remove(client)
            if not others:
                del self.clients[client.credentials.player_id]

    async def check_access(self, clients: list[Client]) -> None:
        with suppress(DatabaseError):
            revoked = await self.background.run(
                credentials.revoked, {client.credentials for client in clients}
            )
            for client in clients:
                if client.credentials in revoked:
                    client.dismiss(credentials.not_signed_in())

    def announce(self, before: TableState, after: TableState) -> None:
        """Tell the other processes that a table has moved: at once, if a player there may be waiting."""
        here = ((), (self.heartbeat.worker,))
        urgent = before.seats is not after.seats or any(
            each and each.present_on not in here for each in after.seats
        )
        self._relay.tell(["moved", after.id, after.seq], topic=after.id, urgent=urgent)

    def broadcast(self, news: News) -> None:
        """To every process, this one included."""
        self._hear(news)
        self._relay.tell(news)

    def _hear(self, news: News) -> None:
        match news:
            case ["moved", table_id, seq] if table_id in self.tables:
                self.spawn(self.tables[table_id].refresh(seq))
            case ["access", player_id] if player_id in self.clients:
                self.spawn(self.check_access(list(self.clients[player_id])))
            case ["chat", table_id, line, is_phrase] if table_id in self.tables:
                for client in self.tables[table_id].clients:
                    with translation.override(client.language):
                        text = translation.gettext(line["text"]) if is_phrase else line["text"]
                    client.send("chat", **line | {"text": text})

    def _table_changed(self, table_id: str, seq: int, **kwargs: Any) -> None:
        self._from_any_thread(self._take_over, table_id, seq)

    def _take_over(self, table_id: str, seq: int) -> None:
        self.spawn(self.visit(table_id, seq))
        self._relay.tell(["moved", table_id, seq], topic=table_id)

    def _access_changed(self, player_id: int, **kwargs: Any) -> None:
        self._from_any_thread(self.broadcast, ["access", player_id])

    def _from_any_thread(self, callback: Any, *arguments: Any) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self.loop.call_soon_threadsafe(callback, *arguments, context=Context())


_running: tuple[Hub, asyncio.Task[None]] | None = None


async def start() -> Hub:
    """This process's hub, started if need be."""
    global _running
    if _running is None or _running[0].loop is not asyncio.get_running_loop():
        hub = Hub()
        _running = hub, asyncio.create_task(hub.start(), context=Context())
    hub, starting = _running
    await asyncio.shield(starting)
    return hub


async def stop() -> None:
    if _running and _running[0].loop is asyncio.get_running_loop() and not _running[0].is_stopping:
        await (await start()).stop()
