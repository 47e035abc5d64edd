"""What `backup` and `restore` refuse. tests/faults/ has the round trip, made during play."""

import sqlite3
from contextlib import closing
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from chaguan.server import preparing


def command(*arguments):
    """What it prints, or why it refuses."""
    printed = StringIO()
    try:
        call_command(*map(str, arguments), stdout=printed)
    except CommandError as error:
        return f"refused: {error}"
    return printed.getvalue().strip()


def prepare():
    with preparing.prepared():
        pass


def query(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def test_backup_and_restore_never_destroy_anything(new_site, tmp_path):
    site = new_site()
    database = site.data_dir / "chaguan.sqlite3"
    site.player("ann")
    backup = site.call(command, "backup", tmp_path)
    assert backup.startswith(f"{tmp_path}/chaguan-")
    assert [file.stat().st_mode & 0o077 for file in tmp_path.iterdir()] == [0]
    assert "the site's own files" in site.call(command, "backup", database)
    site.player("bob")

    whole = next(tmp_path.iterdir()).read_bytes()
    bad = {"text": b"not a database" * 100, "empty": b"", "cut": whole[: len(whole) // 2], "newer": whole}
    for name, content in bad.items():
        (tmp_path / name).write_bytes(content)
    query(
        tmp_path / "newer",
        "INSERT INTO django_migrations VALUES (999, 'tables', '9999_future', '2100-01-01')",
    )
    for name in [*bad, "missing"]:
        assert site.call(command, "restore", tmp_path / name).startswith("refused: Not restored"), name
    assert query(database, "SELECT count(*) FROM accounts_player") == [(2,)]

    replaced = site.call(command, "restore", backup).split(" is in ")[1]
    assert query(database, "SELECT username FROM accounts_player") == [("ann",)]
    assert query(f"{replaced}/chaguan.sqlite3", "SELECT count(*) FROM accounts_player") == [(2,)]

    database.write_bytes(b"damaged beyond repair")
    assert site.call(command, "restore", backup).startswith("Restored")
    assert query(database, "SELECT username FROM accounts_player") == [("ann",)]

    # A pending migration is what an upgrade looks like.
    site.call(command, "migrate", "sessions", "zero")
    site.call(prepare)
    site.call(prepare)
    [before] = (site.data_dir / "backups").glob("before-upgrade-*")
    assert query(before, "SELECT name FROM sqlite_master WHERE name = 'django_session'") == []


@pytest.mark.parametrize("arguments", [["backup"], ["restore", "file"]])
def test_on_postgresql_they_name_the_right_tool(monkeypatch, arguments):
    monkeypatch.setattr("django.db.connection.vendor", "postgresql")
    assert "pg_dump" in command(*arguments)
