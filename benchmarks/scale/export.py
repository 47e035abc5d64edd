"""A real server's memory while it streams every hand of a site."""

import os
import re
import subprocess
import sys
import time
from urllib.request import ProxyHandler, build_opener

import psutil

from benchmarks.scale.sites import Site

MOST_GROWTH_MB = 20
PAUSE_SECONDS = 10


def stays_flat(site: Site) -> bool:
    """Prints the figures, and says whether the server's memory grew little after the first twentieth."""
    command = [sys.executable, "-c", "from chaguan.cli import main; main()", "serve", "--port", "0"]
    env = os.environ | {"DATABASE_URL": site.url}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(
                found[0] for line in server.stdout or () if (found := re.search(r"http://\S+", line))
            )
            hands, sent, early, peak = _download(
                f"{address}api/v1/hands.ndjson", site, psutil.Process(server.pid)
            )
        finally:
            server.terminate()
    print(f"\nExported {hands:,} hands, {sent:.0f} MB.")
    print(f"The server held {early:.0f} MB early on, and {peak:.0f} MB at most.")
    return peak - early <= MOST_GROWTH_MB


def _download(url: str, site: Site, server: psutil.Process) -> tuple[int, float, float, float]:
    hands, sent, sizes = 0, 0, []
    for hands, line in enumerate(build_opener(ProxyHandler({})).open(url), start=1):
        sent += len(line)
        if hands % (site.hands // 20) == 0:
            sizes.append(server.memory_info().rss / 1e6)
        if hands == site.hands // 4:
            time.sleep(PAUSE_SECONDS)  # what a slow reader has not taken must not pile up in the server
            sizes.append(server.memory_info().rss / 1e6)
    return hands, sent / 1e6, sizes[0], max(sizes)
