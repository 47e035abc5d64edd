"""What is wrong with SQLite's folder, which its own errors do not say."""

import os
from pathlib import Path

from django.db import connection


def read_only_part() -> str | None:
    """A sentence that names what the site may not write to, if there is such a thing."""
    if connection.vendor != "sqlite":
        return None
    database = Path(connection.settings_dict["NAME"])
    folder = f"the data folder {database.parent}"
    files = [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", "-locks")]
    for path, name in {
        database.parent: folder,
        **{file: f"{file.name} in {folder}" for file in files},
    }.items():
        if os.path.exists(path) and not os.access(path, os.W_OK):  # noqa: PTH110 - Path's may raise
            return f"{name} is read-only. Let this user write to it, or set another CHAGUAN_DATA_DIR."
    return None
