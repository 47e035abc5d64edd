"""Opens a table in a club and prints its result: the two things that a group chat's bot does.

    CHAGUAN_TOKEN=... python examples/club_bot.py http://127.0.0.1:8000 CLUB_ID sankouyi --hands 8

The token needs the `play` scope, and its account must be a member. docs/clubs.md explains the routes.
"""

import argparse
import json
import os
import sys
import time
from collections.abc import Iterator
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

POLL_SECONDS = 2

Json = dict[str, Any]


def call(site: str, path: str, body: Json | None = None) -> Json:
    """A GET, or with a body a POST. A GET is tried again for as long as the site is busy or away."""
    headers = {
        "Authorization": f"Token {os.environ.get('CHAGUAN_TOKEN', '')}",
        "Content-Type": "application/json",
    }
    request = Request(f"{site}/api/v1/{path}", json.dumps(body).encode() if body else None, headers)
    while True:
        try:
            with urlopen(request, timeout=30) as reply:
                return dict(json.load(reply))
        except HTTPError as error:
            if body or (error.code < 500 and error.code != 429):
                sys.exit(json.load(error)["message"])
        except OSError as error:
            if body:
                sys.exit(f"The site does not answer: {error}")
        time.sleep(POLL_SECONDS)


def finished_matches(site: str, club: str, cursor: int, until_closed: str) -> Iterator[Json]:
    """Each of the club's matches as it ends. A bot that stores its cursor misses none while it is off."""
    while True:
        is_last_look = call(site, f"tables/{until_closed}/")["closed"]
        page = call(site, f"clubs/{club}/matches/finished/?after={cursor}")
        yield from page["results"]
        cursor = page["cursor"]
        if not page["next"]:
            if is_last_look:
                return
            time.sleep(POLL_SECONDS)


def main() -> None:
    parser = argparse.ArgumentParser(description="Opens a club's table, with the token in CHAGUAN_TOKEN.")
    parser.add_argument("site", help="such as http://127.0.0.1:8000")
    parser.add_argument("club", help="an id from /api/v1/clubs/")
    parser.add_argument("game", help="a slug from /api/v1/games/")
    parser.add_argument("--hands", type=int, default=8)
    parser.add_argument("--seats", type=int)
    arguments = parser.parse_args()
    site, club = arguments.site.rstrip("/"), arguments.club

    terms = {"game": arguments.game, "hands": arguments.hands, "seats": arguments.seats}
    cursor = call(site, f"clubs/{club}/matches/finished/?limit=1")["latest"]
    table = call(site, "tables/", terms | {"club": club, "sit": False})
    print(f"Table {table['code']} is open: {site}/tables/{table['id']}/", flush=True)

    own_match = call(site, f"tables/{table['id']}/")["match"]
    for match in finished_matches(site, club, cursor, until_closed=table["id"]):
        if match["id"] == own_match:
            for line in sorted(match["totals"], key=lambda line: -line["points"]):
                print(f"{line['username'] or 'Bot'} {line['points']:+}")
            return
    print("The table closed before a hand was played.")


if __name__ == "__main__":
    main()
