"""What each new connection to the database needs, beyond its settings."""

from pathlib import Path
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

from chaguan.server import checkpoints

# A process on a machine that has died must not keep its locks. PgBouncer refuses these at start-up.
_WATCH_THE_CLIENT = """
    SELECT pg_backend_pid(),
        set_config('tcp_keepalives_idle', '10', false),
        set_config('tcp_keepalives_interval', '2', false),
        set_config('tcp_keepalives_count', '5', false)
"""


def set_up(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    if connection.vendor == "sqlite":
        checkpoints.watch(Path(connection.settings_dict["NAME"]))
        return
    [process_id, *_] = connection.connection.execute(_WATCH_THE_CLIENT).fetchone()
    # A pooler greets its client with a process id of its own making.
    if process_id != connection.connection.info.backend_pid:
        # Its next transaction may go to another backend, which knows nothing of the cursor.
        connection.settings_dict.update(POOLED=True, DISABLE_SERVER_SIDE_CURSORS=True)


def is_pooled(connection: BaseDatabaseWrapper) -> bool:
    """Whether an open connection goes through PgBouncer or the like."""
    return bool(connection.settings_dict.get("POOLED"))
