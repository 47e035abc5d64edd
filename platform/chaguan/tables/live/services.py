"""What all the tables of one process share."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from contextvars import Context
from typing import Any

from django.db import Error as DatabaseError

from chaguan.tables.live.clock import Clock
from chaguan.tables.live.database import DatabaseThread
from chaguan.tables.live.heartbeat import Heartbeat
from chaguan.tables.live.hints import HintQueue
from chaguan.tables.live.relay import News, Relay
from chaguan.tables.live.writer import Writer


class Services:
    def __init__(self, clock: Clock, hear: Callable[[News], None]) -> None:
        self.clock = clock
        self.heartbeat = Heartbeat(clock)
        self.relay = Relay(self.heartbeat.worker, hear)
        self.reader = DatabaseThread("reader")
        # Signing in, chat and the like may wait on a lock or on Redis; catching up with a log must not.
        self.background = DatabaseThread("background")
        self.jobs = DatabaseThread("jobs")  # and the optional work that follows a commit
        self.writer = Writer(later=self.jobs.start)
        self.hints = HintQueue()
        self.is_stopping = False
        self._tasks: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        if self.is_stopping:
            work.close()
            return
        # A fresh context, or the task would keep alive the request that happened to start it.
        task = asyncio.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def stop(self) -> None:
        self.is_stopping = True
        while self._tasks:  # more than once, since the Redis libraries can swallow a cancellation
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=1)
        await self.writer.stop()
        with suppress(DatabaseError):
            await self.reader.run(self.heartbeat.retire)
        await asyncio.gather(self.reader.stop(), self.background.stop(), self.jobs.stop())
