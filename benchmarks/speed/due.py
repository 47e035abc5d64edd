"""What one sweep costs a process, among few open tables and among many, with the same number due."""

import asyncio
import time
from functools import partial
from statistics import median

from benchmarks.speed.bench import Bench
from benchmarks.speed.comparing import interleaved, print_table, ratio
from benchmarks.speed.load import SEATS

FEW, MANY = 250, 25_000
DUE = 10
WORKERS = [f"worker {number}" for number in range(20)]


async def report(bench: Bench, rounds: int = 30) -> None:
    rows = []
    for database in ("SQLite", "PostgreSQL"):
        trials = {}
        for count in (FEW, MANY):
            server = bench.site("daphne", cluster=database == "PostgreSQL")
            server.stop()
            server.site.call(_fill, count)
            trials[str(count)] = partial(asyncio.to_thread, server.site.call, _sweep_ms)
        few, many = (await interleaved(trials, rounds)).values()
        rows.append([database, f"{median(few):.2f}", f"{median(many):.2f}", ratio(many, few)])
    print_table(["database", f"ms at {FEW} tables", f"at {MANY:,}", "ratio"], rows)


def _fill(count: int) -> None:
    """This and the next run in the site's own process. Most tables have four players on some worker."""
    from django.db import connection

    from accounts.models import Player
    from chaguan.tables.models import Seat, Table

    later = time.time() + 3600
    tables = Table.objects.bulk_create(
        Table(game="crowd", due=None if number % 10 else later) for number in range(count)
    )
    players = iter(
        Player.objects.bulk_create(Player(username=str(number)) for number in range(count * SEATS))
    )
    for number, table in enumerate(tables):
        worker = "" if table.due else WORKERS[number % len(WORKERS)]
        Seat.objects.bulk_create(
            Seat(player=next(players), table=table, index=seat, worker=worker, away=not worker)
            for seat in range(SEATS)
        )
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as its autovacuum would; nothing ever analyses SQLite


def _sweep_ms() -> float:
    from chaguan.tables.models import Table
    from chaguan.tables.storage import due

    overdue = list(Table.objects.filter(due__isnull=False).values_list("pk", flat=True)[:DUE])

    def timed() -> float:
        Table.objects.filter(pk__in=overdue).update(due=0)
        started = time.perf_counter()
        claimed = due.claim(time.time(), WORKERS, until=time.time() + 60)
        elapsed = time.perf_counter() - started
        assert sorted(claimed) == sorted(overdue)
        return 1000 * elapsed

    return median(timed() for _ in range(5))
