"""Many players at once: what each costs, and whether memory stays flat as hands go by."""

from contextlib import AsyncExitStack
from functools import partial
from statistics import fmean

from benchmarks.speed import load
from benchmarks.speed.bench import Bench
from benchmarks.speed.comparing import interleaved, print_table, ratio
from benchmarks.speed.ours import Chaguan

SOCKETS = (2000, 10_000)
WORKERS = 2
MOVES_IN_A_ROUND = 10_000
TABLES, HANDS = 500, (2000, 10_000)


async def capacity(bench: Bench, rounds: int = 10) -> None:
    trials, memory = {}, {}
    async with AsyncExitStack() as stack:
        for sockets in SOCKETS:
            first = bench.site("uvicorn", cluster=True)
            others = [bench.serve(first.site, "uvicorn") for _ in range(WORKERS - 1)]
            site, name = Chaguan(first, *others, ranked=True), f"{sockets:,}"
            async with site.tables(2 * WORKERS) as tables:
                await load.flat_out(tables, 2 * load.MOVES_IN_A_HAND)
            idle = site.memory_bytes()
            tables = await stack.enter_async_context(site.tables(sockets // load.SEATS))
            await load.spread_over_a_hand(tables)
            memory[name] = (site.memory_bytes() - idle) / sockets / 1000
            trials[name] = partial(load.cost, site, tables, MOVES_IN_A_ROUND // len(tables))
        results = await interleaved(trials, rounds)
    times = {name: [cost.ms_per_move for cost in each] for name, each in results.items()}
    fewest = next(iter(times))
    print_table(
        ["sockets", "CPU ms per move", "against the first row", "KB per player"],
        [
            [name, f"{fmean(each):.3f}", ratio(each, times[fewest]), f"{memory[name]:.0f}"]
            for name, each in times.items()
        ],
    )


async def memory(bench: Bench) -> None:
    rows = []
    for name in ("daphne", "uvicorn"):
        site = Chaguan(bench.site(name))
        async with site.tables(2) as tables:
            await load.flat_out(tables, 2 * load.MOVES_IN_A_HAND)
        idle = site.memory_bytes()
        async with site.tables(TABLES) as tables:
            await load.flat_out(tables, 40)
            sizes = [(site.memory_bytes() - idle) / (TABLES * load.SEATS) / 1000]
        site.game = "bazhang"
        async with site.tables(TABLES) as tables:
            for hands in HANDS:
                await load.flat_out(tables, load.SEATS * hands // TABLES)
                sizes.append(site.memory_bytes() / 1e6)
        rows.append([name, *(f"{size:.0f}" for size in sizes)])
    print_table(["server", "KB per player", f"MB after {HANDS[0]:,} hands", f"after {HANDS[1]:,} more"], rows)
