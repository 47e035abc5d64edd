"""The server's CPU for each move, with the server on one core and everything else on another."""

from collections.abc import Mapping
from contextlib import AsyncExitStack
from functools import partial
from statistics import fmean

from benchmarks.speed import load, rival
from benchmarks.speed.bench import Bench
from benchmarks.speed.comparing import interleaved, print_table, ratio
from benchmarks.speed.ours import Chaguan

TABLES, MANY_TABLES = 50, 500
MOVES_IN_A_ROUND = 2500


async def costs(set_ups: Mapping[str, tuple[load.Contender, int]], rounds: int) -> dict[str, list[load.Cost]]:
    """For each contender at so many tables. Rounds are short, so that all meet the machine in one mood."""
    async with AsyncExitStack() as stack:
        trials = {}
        for name, (contender, count) in set_ups.items():
            tables = await stack.enter_async_context(contender.tables(count))
            await load.spread_over_a_hand(tables)
            trials[name] = partial(load.cost, contender, tables, max(MOVES_IN_A_ROUND // count, 4))
        return await interleaved(trials, rounds)


async def report(bench: Bench, rounds: int = 30) -> None:
    bench.pin()
    set_ups: dict[str, tuple[load.Contender, int]] = {
        rival.IN_MEMORY: (bench.rival(rival.RivalServer), TABLES)
    }
    for name in ("daphne", "uvicorn"):
        server = bench.site(name)
        set_ups |= {
            name: (Chaguan(server), TABLES),
            f"{name}, ranked": (Chaguan(server, ranked=True), TABLES),
            f"{name}, {MANY_TABLES} tables": (Chaguan(bench.site(name)), MANY_TABLES),
            f"{name}, PostgreSQL and Redis": (Chaguan(bench.site(name, cluster=True)), TABLES),
        }
    results = await costs(set_ups, rounds)
    times = {name: [cost.ms_per_move for cost in each] for name, each in results.items()}
    print_table(
        ["set-up", "CPU ms per move", "busy", "moves per CPU second, against the first row"],
        [
            [
                name,
                f"{fmean(times[name]):.3f}",
                f"{fmean(cost.busy for cost in each):.0%}",
                ratio(times[rival.IN_MEMORY], times[name]),
            ]
            for name, each in results.items()
        ],
    )
