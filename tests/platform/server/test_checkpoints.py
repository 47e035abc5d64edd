"""SQLite's WAL-reset bug needs a write during a checkpoint, so there must never be one."""

import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from chaguan.server import checkpoints
from tests.support.waiting import wait_until


@pytest.fixture
def writer(tmp_path, settings):
    """A connection made as the site's are, to a database of its own."""
    if connection.vendor != "sqlite":
        pytest.skip("this is about SQLite")
    with closing(sqlite3.connect(tmp_path / "db", isolation_level=None, timeout=60)) as writer:
        writer.executescript(settings.DATABASES["default"]["OPTIONS"]["init_command"])
        writer.execute("CREATE TABLE blobs (blob)")
        writer.execute("INSERT INTO blobs VALUES (zeroblob(?))", [2 * settings.SQLITE_LOG_BYTES])
        yield writer


def is_copied(folder):
    return (folder / "db").stat().st_size > 1024 * 1024


def test_nothing_is_copied_by_sqlite_itself_nor_while_another_connection_writes(writer, tmp_path):
    writer.execute("BEGIN IMMEDIATE")
    with pytest.raises(sqlite3.OperationalError, match="locked"):
        checkpoints.checkpoint(tmp_path / "db", timeout=0)
    writer.execute("COMMIT")
    assert not is_copied(tmp_path)
    checkpoints.checkpoint(tmp_path / "db", timeout=0)
    assert is_copied(tmp_path)


def test_a_long_read_does_not_hold_up_a_checkpoint_or_the_writers(writer, tmp_path):
    with closing(sqlite3.connect(tmp_path / "db", isolation_level=None)) as backup:
        backup.executescript("BEGIN; SELECT count(*) FROM blobs")
        writer.execute("INSERT INTO blobs VALUES (1)")
        checkpoints.checkpoint(tmp_path / "db", timeout=3600)
        writer.execute("INSERT INTO blobs VALUES (2)")
        assert backup.execute("SELECT count(*) FROM blobs").fetchone() == (1,)


def test_a_server_keeps_the_log_short_whoever_writes(new_site, settings):
    site = new_site()
    site.serve()
    database, log = site.data_dir / "chaguan.sqlite3", site.data_dir / "chaguan.sqlite3-wal"
    with closing(sqlite3.connect(database, isolation_level=None, timeout=60)) as other:
        other.execute("PRAGMA wal_autocheckpoint=0")
        other.execute("CREATE TABLE filler AS SELECT zeroblob(?)", [2 * settings.SQLITE_LOG_BYTES])
        wait_until(lambda: log.stat().st_size <= settings.SQLITE_LOG_BYTES, "the log to be cut back")
        assert other.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    assert database.stat().st_size > 2 * settings.SQLITE_LOG_BYTES
