"""News between processes, through Redis. It may be lost: the sweeper makes up for that."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

_GROUP = "tables"
_GATHER_SECONDS = 0.1  # news that no seated player waits for is sent in bundles
_QUIET_SECONDS = 3  # a process says something this often, and so hears when Redis has dropped it
_TIMEOUT_SECONDS = 3 * _QUIET_SECONDS

News = list[Any]  # its kind, then its arguments


class Relay:
    def __init__(self, worker: str, hear: Callable[[News], None]) -> None:
        self._worker = worker
        self._hear = hear
        self._layer: Any = get_channel_layer()
        self.has_listeners = self._layer is not None
        self._unsent: dict[object, News] = {}
        self._has_news = asyncio.Event()
        self._has_urgent_news = asyncio.Event()

    def tell(self, news: News, *, topic: object = None, urgent: bool = True) -> None:
        """Later news on a topic replaces what is still unsent."""
        if self._layer:
            self._unsent[topic or object()] = news
            self._has_news.set()
            if urgent:
                self._has_urgent_news.set()

    async def run(self) -> None:
        if not self._layer:
            return
        while True:
            try:
                channel = await asyncio.wait_for(self._subscribe(), _TIMEOUT_SECONDS)
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._listen(channel))
                    tasks.create_task(self._publish())
            except Exception:
                logger.warning("Redis is away: other processes' moves arrive late until it is back")
            with suppress(Exception):
                await asyncio.wait_for(self._layer.flush(), _TIMEOUT_SECONDS)
            await asyncio.sleep(1)
            self._unsent.clear()

    async def _subscribe(self) -> str:
        channel: str = await self._layer.new_channel()
        await self._layer.group_add(_GROUP, channel)
        return channel

    async def _listen(self, channel: str) -> None:
        while True:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                message = await self._layer.receive(channel)
            if message["from"] != self._worker:
                for news in message["news"]:
                    self._hear(news)

    async def _publish(self) -> None:
        while not _is_cancelled():
            await _at_most(_QUIET_SECONDS, self._has_news)
            await _at_most(_GATHER_SECONDS, self._has_urgent_news)
            news, self._unsent = list(self._unsent.values()), {}
            self._has_news.clear()
            self._has_urgent_news.clear()
            await self._layer.group_send(_GROUP, {"from": self._worker, "news": news})


def _is_cancelled() -> bool:
    """On Python 3.11 redis-py swallows a cancellation that comes just as it has sent a command."""
    task = asyncio.current_task()
    return task is not None and task.cancelling() > 0


async def _at_most(seconds: float, event: asyncio.Event) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
