"""Backing up and restoring a site on SQLite.

A backup is one SQLite file. It carries the data folder's secret key in an extra table, because without the
key every session ends, and a guest has no other way back in.
"""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from chaguan.server.process_list import open_process_list


class BackupError(Exception):
    pass


def dated_path(name: str) -> Path:
    stamp = f"{timezone.localtime():%Y%m%d-%H%M%S.%f}"[:-3]
    return _database().parent / "backups" / f"{name}-{stamp}.sqlite3"


def back_up(target: Path) -> None:
    """Safe while the site runs: the copy is of one moment, and holds up no writer."""
    database = _database()
    if not database.exists():
        raise BackupError(f"there is no database at {database}. Is CHAGUAN_DATA_DIR right?")
    if target.resolve().parent == database.resolve().parent and _is_live_file(target.resolve()):
        raise BackupError(f"{target} is one of the site's own files.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with _draft_beside(target) as draft:
        with _checked_copy(database, draft) as copy, copy:
            if settings.SECRET_KEY_FILE.exists():
                copy.execute(
                    "CREATE TABLE backup_key AS SELECT ? AS key", [settings.SECRET_KEY_FILE.read_text()]
                )
        draft.replace(target)


def restore(source: Path) -> Path | None:
    """Put a backup in the database's place. Returns the folder that the replaced files were moved to."""
    database = _database()
    if not source.is_file():
        raise BackupError(f"there is no file {source}.")
    with closing(open_process_list()) as processes, processes.turn(), _draft_beside(database) as draft:
        if processes.signatures():
            raise BackupError("the site is running. Stop it, restore, and start it again.")
        with _checked_copy(source, draft) as copy, copy:
            _check_version(copy, source)
            key = _take_key(copy)
        connection.close()
        replaced = _set_aside(database, with_key=key is not None)
        if key is not None:
            settings.SECRET_KEY_FILE.touch(0o600)
            settings.SECRET_KEY_FILE.write_text(key)
        draft.replace(database)
    return replaced


def _database() -> Path:
    if connection.vendor != "sqlite":
        raise BackupError("this is for SQLite. For PostgreSQL use pg_dump and pg_restore.")
    return Path(connection.settings_dict["NAME"])


def _is_live_file(path: Path) -> bool:
    return path.name in {settings.SECRET_KEY_FILE.name, *(file.name for file in _files_of(_database()))}


def _files_of(database: Path) -> list[Path]:
    return [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm")]


@contextmanager
def _draft_beside(target: Path) -> Iterator[Path]:
    """A private file to build in, so that `target` is never seen half written."""
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


@contextmanager
def _checked_copy(source: Path, target: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(target)) as copy:
            with closing(sqlite3.connect(source, timeout=20)) as original:
                original.backup(copy)  # in one step: in several, it would start again after every move
            copy.execute("PRAGMA journal_mode=DELETE")  # all in one file
            [verdict] = copy.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise BackupError(f"{source} is damaged: {verdict}")
            yield copy
    except sqlite3.Error as error:
        raise BackupError(f"cannot copy {source}: {error}") from None


def _has_table(copy: sqlite3.Connection, name: str) -> bool:
    return bool(copy.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchone())


def _check_version(copy: sqlite3.Connection, source: Path) -> None:
    if not _has_table(copy, "tables_event"):
        raise BackupError(f"{source} is not a Chaguan database.")
    known = MigrationLoader(None)
    for app, name in copy.execute("SELECT app, name FROM django_migrations").fetchall():
        if app in known.migrated_apps and (app, name) not in {*known.disk_migrations, *_squashed(known)}:
            raise BackupError(f"{source} is from a newer version (it has {app}.{name}). Upgrade first.")


def _squashed(known: MigrationLoader) -> set[tuple[str, str]]:
    return {old for migration in known.replacements.values() for old in migration.replaces}


def _take_key(copy: sqlite3.Connection) -> str | None:
    if not _has_table(copy, "backup_key"):
        return None
    [key] = copy.execute("SELECT key FROM backup_key").fetchone()
    copy.execute("DROP TABLE backup_key")
    return str(key)


def _set_aside(database: Path, *, with_key: bool) -> Path | None:
    """The files are moved, not read, so that it does not matter if they are damaged."""
    files = [*_files_of(database), *([settings.SECRET_KEY_FILE] if with_key else [])]
    if not any(file.exists() for file in _files_of(database)):
        return None
    folder = dated_path("replaced").with_suffix("")
    folder.mkdir(parents=True)
    for file in filter(Path.exists, files):
        shutil.move(file, folder)
    return folder
