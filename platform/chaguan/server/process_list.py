"""The list of the processes that serve one database.

It is kept in locks, which end with their holder, so a process that was killed leaves no name behind. Each
process signs with one number, which stands for its set-up.
"""

import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Protocol

from django.db import connection, connections

from chaguan.server.connections import is_pooled


class ProcessList(Protocol):
    def turn(self) -> AbstractContextManager[None]:
        """Held by one process at a time. Read and sign the list only within it."""

    def signatures(self) -> set[int]: ...

    def sign(self, signature: int) -> None: ...

    def close(self) -> None: ...


def open_process_list() -> ProcessList:
    if connection.vendor == "postgresql":
        return _AdvisoryLocks()
    return _LockFiles(Path(f"{connection.settings_dict['NAME']}-locks"))


class _AdvisoryLocks:
    _TURN, _SIGNATURES = 0x43470001, 0x43470002  # our first keys among the database's advisory locks

    def __init__(self) -> None:
        self._connection = connections.create_connection("default")
        self._cursor = self._connection.cursor()
        if is_pooled(self._connection):
            # Only an open transaction keeps one backend, and the pooler ends that backend when we go.
            self._cursor.execute("BEGIN")

    @contextmanager
    def turn(self) -> Iterator[None]:
        self._cursor.execute("SELECT pg_advisory_lock(%s, 0)", [self._TURN])
        try:
            yield
        finally:
            self._cursor.execute("SELECT pg_advisory_unlock(%s, 0)", [self._TURN])

    def signatures(self) -> set[int]:
        self._cursor.execute(
            "SELECT objid FROM pg_locks JOIN pg_database ON pg_database.oid = database"
            " WHERE locktype = 'advisory' AND classid = %s AND datname = current_database()",
            [self._SIGNATURES],
        )
        return {signature for [signature] in self._cursor.fetchall()}

    def sign(self, signature: int) -> None:
        self._cursor.execute("SELECT pg_advisory_lock_shared(%s, %s)", [self._SIGNATURES, signature])

    def close(self) -> None:
        self._connection.close()


class _LockFiles:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self._folder = folder
        self._signed: sqlite3.Connection | None = None

    @contextmanager
    def turn(self) -> Iterator[None]:
        while not (lock := _try_lock(self._folder / "turn")):
            time.sleep(0.05)
        with closing(lock):
            yield

    def signatures(self) -> set[int]:
        held = set()
        for path in self._folder.glob("*.signed"):
            if abandoned := _try_lock(path):
                abandoned.close()
                path.unlink()
            else:
                held.add(int(path.name.split(".")[0]))
        return held

    def sign(self, signature: int) -> None:
        self._signed = _try_lock(self._folder / f"{signature}.{secrets.token_hex(8)}.signed")

    def close(self) -> None:
        if self._signed:
            self._signed.close()


def _try_lock(path: Path) -> sqlite3.Connection | None:
    """An empty SQLite file makes a lock that works wherever the database does."""
    lock = sqlite3.connect(path, timeout=0, isolation_level=None)
    try:
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise
    return lock
