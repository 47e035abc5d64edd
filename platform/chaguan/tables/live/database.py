import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from django.db import Error, InterfaceError, OperationalError, connection

T = TypeVar("T")


class DatabaseThread:
    """A thread with a lasting connection of its own, so that no page's query can hold up a move."""

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name)

    def run(self, job: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._executor, _reconnecting, job, *arguments)

    def start(self, job: Callable[[], object]) -> None:
        """From any thread, without waiting for it."""
        self._executor.submit(_reconnecting, job)

    async def stop(self) -> None:
        await self.run(_disconnect)
        self._executor.shutdown(wait=False)


def _reconnecting(job: Callable[..., T], *arguments: Any) -> T:
    """A connection that the database has dropped is only found out by using it."""
    try:
        return job(*arguments)
    except (OperationalError, InterfaceError):
        if connection.connection is None or connection.is_usable():
            raise
    _disconnect()
    return job(*arguments)


def _disconnect() -> None:
    with suppress(Error):
        connection.close()
