"""The server's CPU for a move at one table, with a crowd watching and on a twin server with nobody."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from benchmarks.speed import load
from benchmarks.speed.bench import Bench
from benchmarks.speed.comparing import interleaved, print_table, ratio
from benchmarks.speed.ours import AnyRelease, OurTable
from benchmarks.speed.sockets import Socket
from tests.support.sites import Server

SPECTATORS = 300
TARGET = "at most 2.5"
_APART_SECONDS, _AFTERMATH_SECONDS = 0.25, 0.01


@dataclass
class Watched:
    site: AnyRelease
    table: OurTable
    crowd: Sequence[Socket]

    async def flat_out(self) -> float:
        return await self._ms_per_move(
            load.flat_out([self.table], load.MOVES_IN_A_HAND), load.MOVES_IN_A_HAND
        )

    async def brisk(self) -> float:
        return await self._ms_per_move(load.latencies_ms([self.table], 25, 2), 50)

    async def one_by_one(self) -> float:
        """As people play. What the server does between moves would outweigh them, and is left out."""
        costs = []
        for _ in range(8):
            await self.table.prepare()
            await asyncio.sleep(_APART_SECONDS)
            costs.append(await self._ms_per_move(self.table.move(), 1))
        return fmean(costs)

    async def _ms_per_move(self, playing: Awaitable[object], moves: int) -> float:
        before = self.site.cpu_seconds()
        await playing
        for socket in self.crowd:
            await self.table.seen_by(socket)
        await asyncio.sleep(_AFTERMATH_SECONDS)
        return 1000 * (self.site.cpu_seconds() - before) / moves


PACES = {
    "as fast as it can": Watched.flat_out,
    "25 a second": Watched.brisk,
    "one by one": Watched.one_by_one,
}


async def report(bench: Bench, other: str | None, rounds: int = 6) -> None:
    bench.pin()
    rows = []
    for name in ("daphne", "uvicorn"):
        twins = zip(bench.releases(name, other), bench.releases(name, other), strict=True)
        for label, servers in zip((name, f"{name}, the other release"), twins, strict=False):
            alone, watched = await _watched(servers[0], 0), await _watched(servers[1], SPECTATORS)
            for pace, cost in PACES.items():
                trials = {"alone": partial(cost, alone), "watched": partial(cost, watched)}
                few, many = (await interleaved(trials, rounds)).values()
                rows.append([label, pace, f"{fmean(few):.2f}", f"{fmean(many):.2f}", ratio(many, few)])
            for server in servers:
                server.kill()
    costs = ["CPU ms per move, alone", f"with {SPECTATORS} spectators"]
    print_table(["server", "moves", *costs, f"ratio (target: {TARGET})"], rows)


async def _watched(server: Server, spectators: int) -> Watched:
    site = AnyRelease(server)
    [table] = await site.open_tables(1)
    return Watched(site, table, await site.watch(0, spectators))
