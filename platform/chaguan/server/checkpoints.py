"""Copying SQLite's write-ahead log into the database, out of reach of its WAL-reset bug.

Before 3.51.3 (or 3.50.7, 3.44.6), a checkpoint can overlook that another connection has just started the log
afresh, and pages are then lost. SQLite's automatic checkpoints run while others write, so the settings turn
them off. Ours hold the write lock, without which nobody can start the log afresh.
"""

import sqlite3
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings

POLL_SECONDS = 0.5

_watchers: dict[Path, threading.Thread] = {}


def watch(database: Path) -> None:
    """In every process that uses the database, since any of them may be the only one."""
    watcher = threading.Thread(target=_keep_short, args=[database], name="checkpoints", daemon=True)
    if _watchers.setdefault(database, watcher) is watcher:
        watcher.start()


def checkpoint(database: Path, *, timeout: float = 5) -> None:
    address = f"{database.absolute().as_uri()}?mode=rw"
    with (
        closing(sqlite3.connect(address, timeout, uri=True)) as holder,
        closing(sqlite3.connect(address, timeout, uri=True)) as copier,
    ):
        holder.execute("BEGIN IMMEDIATE")
        # The modes that take the lock themselves go on without it after a while, and wait for slow readers.
        copier.execute("PRAGMA wal_checkpoint(PASSIVE)")


def _keep_short(database: Path) -> None:
    log = Path(f"{database}-wal")
    while True:
        time.sleep(POLL_SECONDS)
        with suppress(OSError, sqlite3.Error):  # those who write will report an outage
            # The first write after a whole checkpoint cuts the file back to this size.
            if log.stat().st_size > settings.SQLITE_LOG_BYTES:
                checkpoint(database)
