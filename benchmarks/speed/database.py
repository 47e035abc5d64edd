"""What play costs PostgreSQL, for the capacity estimate. These run in the site's own process."""

import time
from statistics import median

CROWD_TABLES = 25_000  # 100,000 players


def size_and_hands() -> tuple[int, int]:
    from django.db import connection

    from chaguan.archive.models import Hand

    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return cursor.fetchone()[0], Hand.objects.count()


def sweep_ms() -> float:
    """How long one process takes to learn where every open log ends. Each log has 100 events."""
    from django.db import connection

    from chaguan.tables.models import Table
    from chaguan.tables.storage import log

    Table.objects.bulk_create((Table(game="crowd") for _ in range(CROWD_TABLES)), batch_size=1000)
    with connection.cursor() as cursor:
        cursor.execute("SET statement_timeout = 0")
        cursor.execute("""
            INSERT INTO tables_event (table_id, seq, "at", payload, "checkpoint")
            SELECT id, seq, 0, repeat('x', 80), false FROM generate_series(1, 100) AS seq, tables_table
            WHERE game = 'crowd'
        """)
        cursor.execute("ANALYZE")

    def timed() -> float:
        started = time.perf_counter()
        assert len(log.heads()) >= CROWD_TABLES
        return 1000 * (time.perf_counter() - started)

    return median(timed() for _ in range(5))
