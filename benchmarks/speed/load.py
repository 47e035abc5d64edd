"""Driving tables of any server, and watching what that costs it."""

import asyncio
import random
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import psutil
from websockets.asyncio.client import ClientConnection, connect

SEATS = 4


class Table(ABC):
    sockets: list[ClientConnection]

    async def prepare(self) -> None:  # noqa: B027
        """Whatever must happen before the next move, such as a deal. It costs CPU, but is no move."""

    @abstractmethod
    async def move(self) -> None:
        """Send one move, and return when every seat has been told."""

    async def close(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self.sockets))


class Contender(ABC):
    """A running server."""

    pid: int

    @abstractmethod
    async def open_tables(self, count: int) -> Sequence[Table]: ...

    def clear(self) -> None:  # noqa: B027
        """Stop abandoned tables from playing on."""

    @asynccontextmanager
    async def tables(self, count: int) -> AsyncIterator[Sequence[Table]]:
        tables = await self.open_tables(count)
        yield tables
        await asyncio.gather(*(table.close() for table in tables))
        await asyncio.to_thread(self.clear)

    def cpu_seconds(self) -> float:
        times = psutil.Process(self.pid).cpu_times()
        return times.user + times.system

    def memory_bytes(self) -> int:
        return int(psutil.Process(self.pid).memory_info().rss)


async def open_socket(url: str, headers: dict[str, str] | None = None) -> ClientConnection:
    return await connect(
        url,
        additional_headers=headers,
        compression=None,
        proxy=None,
        ping_interval=None,
        open_timeout=60,
        max_queue=None,
    )


async def flat_out(tables: Sequence[Table], moves_each: int) -> None:
    """A closed loop: each table moves again as soon as all its seats have seen the last move."""

    async def play(table: Table) -> None:
        for _ in range(moves_each):
            await table.prepare()
            await table.move()

    await asyncio.gather(*map(play, tables))


async def cpu_ms_per_move(contender: Contender, table_count: int, moves_each: int) -> float:
    async with contender.tables(table_count) as tables:
        await flat_out(tables, 2)
        before = contender.cpu_seconds()
        await flat_out(tables, moves_each)
        return 1000 * (contender.cpu_seconds() - before) / (table_count * moves_each)


async def latencies_ms(tables: Sequence[Table], moves_a_second: int, seconds: int) -> list[float]:
    """Moves come at random moments, the same ones for every server."""
    chance, start, latencies = random.Random(0), time.perf_counter(), []

    async def play(table: Table, moments: list[float]) -> None:
        for moment in moments:
            await table.prepare()
            await asyncio.sleep(start + moment - time.perf_counter())
            sent = time.perf_counter()
            await table.move()
            latencies.append(1000 * (time.perf_counter() - sent))

    moves_each = moves_a_second * seconds // len(tables)
    plans = [sorted(chance.uniform(0, seconds) for _ in range(moves_each)) for _ in tables]
    await asyncio.gather(*map(play, tables, plans))
    return latencies
