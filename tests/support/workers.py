"""Sharing a run among pytest-xdist's workers."""

import fcntl
import os
from collections import Counter

# Roughly what a test takes, in seconds, by the dearest fixture that it uses.
SECONDS = {"cluster": 30, "invite": 20, "new_site": 6, "browser": 3, "shared_server": 1}
OTHERWISE = 0.2


def is_worker():
    return "PYTEST_XDIST_WORKER" in os.environ


def made_once(tmp_path_factory, name, fill):
    """A folder for all the workers to read. The first to ask calls `fill(folder)`, and the rest wait."""
    own = tmp_path_factory.getbasetemp()
    link = (own.parent if is_worker() else own) / name
    with link.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not link.exists():
            fill(folder := tmp_path_factory.mktemp(name))
            link.symlink_to(folder)
    return link


def longest_files_first(items):
    """So that no worker starts on a long file when the others are about to finish."""
    seconds = Counter()
    for item in items:
        seconds[item.path] += max((SECONDS.get(name, OTHERWISE) for name in item.fixturenames), default=0)
    return sorted(items, key=lambda item: (-seconds[item.path], item.path))
