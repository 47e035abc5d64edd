"""The time from sending a move until all four seats have it."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from statistics import median, quantiles

from benchmarks.speed import load, rival
from benchmarks.speed.bench import Bench
from benchmarks.speed.comparing import interleaved, print_table, ratio
from benchmarks.speed.ours import Chaguan

TABLES, OTHER_TABLES = 50, 100
MOVES_A_SECOND, SECONDS = 100, 10

Trials = dict[str, Callable[[], Awaitable[float]]]


async def alone(bench: Bench, rounds: int = 8) -> None:
    trials: Trials = {
        rival.IN_MEMORY: partial(_p99, bench.rival(rival.RivalServer)),
        rival.FLAT_FILE: partial(_p99, bench.rival(rival.FlatFileServer)),
        "daphne": partial(_p99, Chaguan(bench.site("daphne"))),
        "uvicorn": partial(_p99, Chaguan(bench.site("uvicorn"))),
    }
    await _compare(trials, rounds)


async def beside_bots(bench: Bench, rounds: int = 8) -> None:
    site = Chaguan(bench.site("daphne", CHAGUAN_BOT_DELAY="1"))
    trials: Trials = {
        "daphne, beside people": lambda: _p99(site, site.busy_tables(OTHER_TABLES, by_bots=False)),
        "daphne, beside bots": lambda: _p99(site, site.busy_tables(OTHER_TABLES, by_bots=True)),
    }
    await _compare(trials, rounds)


async def _p99(contender: load.Contender, beside: AbstractAsyncContextManager[None] | None = None) -> float:
    async with contender.tables(TABLES) as tables:
        await load.spread_over_a_hand(tables)
        async with beside or nullcontext():
            return quantiles(await load.latencies_ms(tables, MOVES_A_SECOND, SECONDS), n=100)[-1]


async def _compare(trials: Trials, rounds: int) -> None:
    results = await interleaved(trials, rounds)
    first = next(iter(results.values()))
    print_table(
        ["set-up", "99th percentile, ms", "against the first row"],
        [[name, f"{median(each):.1f}", ratio(each, first)] for name, each in results.items()],
    )
