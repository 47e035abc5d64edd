"""Prints the tables of docs/performance.md. Needs Node, Redis and PostgreSQL, and an idle machine."""

import argparse
import asyncio
import resource
import tempfile
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager, ExitStack, closing, nullcontext
from functools import cache, partial
from pathlib import Path
from statistics import median, quantiles

import psutil
import uvloop

from benchmarks.speed import database, load, rival
from benchmarks.speed.ours import Chaguan
from tests.support import services
from tests.support.sites import Server, Site

TABLES, MANY_TABLES = 50, 500
MOVES_EACH = 200  # about two hands of 三扣一
PACED_TABLES, HURRIED_TABLES = 100, 10
HANDS = 10_000
IN_MEMORY, FLAT_FILE = "boardgame.io, in memory", "boardgame.io, FlatFile"


class Bench:
    """Starts servers, and stops them at the end."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._node_folder = cache(self._install_rival)

    def site(self, server: str, *, cluster: bool = False, **variables: str) -> Server:
        if cluster:
            self.postgresql = self._stack.enter_context(services.running(DurablePostgreSQL))
            variables |= {
                "DATABASE_URL": self.postgresql.new_database(),
                "REDIS_URL": self._stack.enter_context(services.running(services.Redis)).url,
                "CHAGUAN_SECRET_KEY": "a key for the benchmark's own site, which is thrown away afterwards",
            }
        site = self._stack.enter_context(closing(Site(self._folder(), **variables)))
        running: Server = site.serve("--server", server)
        return running

    def rival(self, kind: type[rival.RivalServer]) -> rival.Rival:
        server = kind(self._node_folder()).start()
        self._stack.callback(server.kill)
        return rival.Rival(server)

    def _folder(self) -> Path:
        return Path(self._stack.enter_context(tempfile.TemporaryDirectory(prefix="chaguan-benchmark-")))

    def _install_rival(self) -> Path:
        rival.install(folder := self._folder())
        return folder


class DurablePostgreSQL(services.PostgreSQL):
    fsync = True


async def interleaved(
    trials: Mapping[str, Callable[[], Awaitable[float]]], runs: int
) -> dict[str, list[float]]:
    """Each trial in turn, round after round. The first round only warms up."""
    rounds = [{name: await trial() for name, trial in trials.items()} for _ in range(runs + 1)]
    return {name: [results[name] for results in rounds[1:]] for name in trials}


async def cpu(bench: Bench, runs: int) -> None:
    daphne, uvicorn = bench.site("daphne"), bench.site("uvicorn")
    contenders = {
        IN_MEMORY: bench.rival(rival.RivalServer),
        FLAT_FILE: bench.rival(rival.FlatFileServer),
        "daphne": Chaguan(daphne),
        "daphne, ranked": Chaguan(daphne, ranked=True),
        "daphne, PostgreSQL and Redis": Chaguan(bench.site("daphne", cluster=True)),
        "uvicorn": Chaguan(uvicorn),
        "uvicorn, ranked": Chaguan(uvicorn, ranked=True),
        "uvicorn, PostgreSQL and Redis": Chaguan(bench.site("uvicorn", cluster=True)),
    }
    trials = {
        name: partial(load.cpu_ms_per_move, each, TABLES, MOVES_EACH) for name, each in contenders.items()
    }
    for name in ("daphne", "uvicorn"):
        trials[f"{name}, {MANY_TABLES} tables"] = partial(
            load.cpu_ms_per_move, contenders[name], MANY_TABLES, MOVES_EACH // 2
        )
    results = await interleaved(trials, runs)
    print("| set-up | server CPU ms per move | range | moves per CPU second, against the first row |")
    print("| --- | --- | --- | --- |")
    for name, each in results.items():
        ratio = median(results[IN_MEMORY]) / median(each)
        print(f"| {name} | {median(each):.3f} | {min(each):.3f} to {max(each):.3f} | {ratio:.2f} |")


async def latency(bench: Bench, runs: int) -> None:
    async def p99(
        contender: load.Contender, beside: AbstractAsyncContextManager[None] | None = None
    ) -> float:
        async with contender.tables(TABLES) as tables:
            # Spread over a hand, or no hand would end, or all would at once.
            await asyncio.gather(
                *(load.flat_out([table], 2 + 2 * place) for place, table in enumerate(tables))
            )
            async with beside or nullcontext():
                return quantiles(await load.latencies_ms(tables, moves_a_second=100, seconds=15), n=100)[-1]

    daphne, paced = Chaguan(bench.site("daphne")), Chaguan(bench.site("daphne", CHAGUAN_BOT_DELAY="1"))
    trials: dict[str, Callable[[], Awaitable[float]]] = {
        IN_MEMORY: partial(p99, bench.rival(rival.RivalServer)),
        FLAT_FILE: partial(p99, bench.rival(rival.FlatFileServer)),
        "uvicorn": partial(p99, Chaguan(bench.site("uvicorn"))),
        "daphne": partial(p99, daphne),
        "daphne, beside people": lambda: p99(paced, paced.busy_tables(PACED_TABLES, by_bots=False)),
        "daphne, beside bots": lambda: p99(paced, paced.busy_tables(PACED_TABLES, by_bots=True)),
        "daphne, beside bots that never pause": lambda: p99(
            daphne, daphne.busy_tables(HURRIED_TABLES, by_bots=True)
        ),
    }
    print("| set-up | p99 ms | range |\n| --- | --- | --- |")
    for name, each in (await interleaved(trials, runs)).items():
        print(f"| {name} | {median(each):.1f} | {min(each):.1f} to {max(each):.1f} |")


async def memory(bench: Bench, runs: int) -> None:
    print(f"| server | KB per player, 三扣一 | MB after 2,000 hands of 八张 | after {HANDS:,} more |")
    print("| --- | --- | --- | --- |")
    for name in ("daphne", "uvicorn"):
        site = Chaguan(bench.site(name))
        await load.cpu_ms_per_move(site, 2, MOVES_EACH)
        idle = site.memory_bytes()
        async with site.tables(MANY_TABLES) as tables:
            await load.flat_out(tables, 40)
            per_player = (site.memory_bytes() - idle) / (MANY_TABLES * load.SEATS)
        site.game, sizes = "bazhang", []
        async with site.tables(MANY_TABLES) as tables:
            for hands in (2000, HANDS):
                await load.flat_out(tables, load.SEATS * hands // MANY_TABLES)
                sizes.append(site.memory_bytes() / 1e6)
        print(f"| {name} | {per_player / 1000:.0f} | {sizes[0]:.0f} | {sizes[1]:.0f} |")


async def capacity(bench: Bench, runs: int) -> None:
    server = bench.site("uvicorn", cluster=True)
    site, postgres = Chaguan(server, ranked=True), psutil.Process(bench.postgresql.popen.pid)

    def postgres_seconds() -> float:
        return sum(sum(each.cpu_times()[:4]) for each in [postgres, *postgres.children()])

    async with site.tables(MANY_TABLES) as tables:
        await load.flat_out(tables, MOVES_EACH // 2)
        size, hands = server.site.call(database.size_and_hands)
        ours, theirs = site.cpu_seconds(), postgres_seconds()
        await load.flat_out(tables, MOVES_EACH * runs)
        ours, theirs = site.cpu_seconds() - ours, postgres_seconds() - theirs
        later_size, later_hands = server.site.call(database.size_and_hands)
    server.stop()
    moves, hands = MANY_TABLES * MOVES_EACH * runs, later_hands - hands
    print(f"| ranked play at {MANY_TABLES} tables, under uvicorn | |\n| --- | --- |")
    print(f"| the server's CPU ms per move | {1000 * ours / moves:.2f} |")
    print(f"| PostgreSQL's CPU ms per move | {1000 * theirs / moves:.2f} |")
    print(f"| moves in a hand | {moves / hands:.0f} |")
    print(f"| KB stored for a hand | {(later_size - size) / hands / 1000:.0f} |")
    print(
        f"| ms to sweep {database.CROWD_TABLES:,} open tables | {server.site.call(database.sweep_ms):.0f} |"
    )


def main() -> None:
    parts = {part.__name__: part for part in (cpu, latency, memory, capacity)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for name in [arguments.only] if arguments.only else parts:
        with ExitStack() as stack:
            uvloop.run(parts[name](Bench(stack), arguments.runs))
        print(flush=True)


if __name__ == "__main__":
    main()
