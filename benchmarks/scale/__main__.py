"""Times each list and stats route on a large site, and on one a tenth of its size.

`python -m benchmarks.scale` exits 1 if a route misses the target, or an export's memory grows.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import django


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1_000_000, help="on the large site; players are a tenth")
    parser.add_argument("--rounds", type=int, default=40, help="requests to each route on each site")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the SQLite files, or find them")
    parser.add_argument("--databases", nargs=2, metavar="URL", help="two empty PostgreSQL databases instead")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory(prefix="chaguan-scale-") as scratch:
        folder = (arguments.keep or Path(scratch)).absolute()
        folder.mkdir(parents=True, exist_ok=True)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="chaguan.settings",
            CHAGUAN_DATA_DIR=scratch,
            CHAGUAN_RATE_LIMITS="off",
            DATABASE_URL="",
            REDIS_URL="",
        )
        django.setup()
        from benchmarks.scale.export import stays_flat
        from benchmarks.scale.routes import compare
        from benchmarks.scale.sites import Site

        sizes = (arguments.hands // 10, arguments.hands)
        urls = arguments.databases or [f"sqlite:///{folder}/{hands}.sqlite3" for hands in sizes]
        small, large = (Site(url, hands) for url, hands in zip(urls, sizes, strict=True))
        return 0 if all([compare(small, large, arguments.rounds), stays_flat(small)]) else 1


if __name__ == "__main__":
    sys.exit(main())
