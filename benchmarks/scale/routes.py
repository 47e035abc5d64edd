"""What is asked of each site, and the table of times."""

import random
import time
from collections.abc import Callable
from statistics import median

from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.access import issue_token
from accounts.models import Player, Token
from benchmarks.scale.sites import SPAN, Site, id_of, name_of
from chaguan.api.routes.leaderboards import cursor_after
from chaguan.archive.models import Census, Hand
from chaguan.archive.totals import CENSUS_INTERVAL, site_totals
from chaguan.ladders.models import Standing
from chaguan.ladders.periods import Period
from chaguan.ladders.snapshots import Mark, Snapshot, latest_change
from chaguan.tables.models import Room

TARGET = 2.0
CHANGES_BEHIND = 300  # booked between a leaderboard's first page and the one that is timed

# The places in braces are drawn afresh for each request, so that no row is read because it was just read.
ROUTES = [
    "games/",
    "rooms/",
    "totals/",
    "totals/ (extends the census)",
    "players/",
    "players/?cursor={player}",
    "players/?search={initial}",
    "players/?search=nobody",
    "players/{player}/",
    "players/{player}/points/{game}/",
    "players/{player}/versus/{rival}/",
    "leaderboards/{game}/",
    "leaderboards/{game}/?period=month&day={day}",
    "leaderboards/{game}/?period=week&day={day}",
    "leaderboards/{game}/?cursor={place}",
    "leaderboards/{game}.csv",
    "hands/",
    "hands/ (signed in)",
    "hands/?cursor={hand}",
    "hands/?player={player}",
    "hands/?player={player}&game={game} (signed in)",
    "hands/?game={game}&until={time}",
    "hands/?room={room}&since={time}&order=oldest",
    "hands/?room={room}&game={other_game}",
    "hands/{hand}/",
    "hands.ndjson?cursor={hand}",
    "/players/{player}/hands/",
]

_CLIENT = Client()  # one for all: a new one would load the middleware inside the timing


def compare(small: Site, large: Site, rounds: int) -> bool:
    """Prints the medians, and says whether every route met the target."""
    print(f"| route | {small.hands:,} hands, ms | {large.hands:,} hands, ms | ratio |")
    print("| --- | --- | --- | --- |")
    met = True
    for route in ROUTES:
        # The sites take turns, so that whatever else the machine does slows both alike.
        seeds = [f"{route}{n}" for n in range(rounds)]
        times = [[_time(site, route, random.Random(seed)) for site in (small, large)] for seed in seeds]
        few, many = (1000 * median(column) for column in zip(*times, strict=True))
        print(f"| `{route}` | {few:.1f} | {many:.1f} | {many / few:.2f} |", flush=True)
        met &= many / few <= TARGET
    return met


def _time(site: Site, route: str, chance: random.Random) -> float:
    site.enter()
    path, _, note = route.partition(" ")
    url = path.format_map(_Draws(site, chance))
    url = url if url.startswith("/") else f"/api/v1/{url}"
    headers = _signed_in(site, chance) if "signed in" in note else None
    if path == "totals/":
        site_totals()
        if note:  # backdated, which spoils its figures but not the timing
            Census.objects.update(until=site.end - 2 * CENSUS_INTERVAL)
    # SQLite works in this process, so CPU time has all of it, and nothing of other programs.
    clock: Callable[[], float] = time.process_time if connection.vendor == "sqlite" else time.perf_counter
    started = clock()
    reply = _CLIENT.get(url, headers=headers)
    if reply.streaming:  # its first rows: every later batch is a page after a cursor
        next(chunk for chunk in reply if b"\n" in chunk)
    elapsed = clock() - started
    assert reply.status_code == 200, (url, reply.content)
    return elapsed


def _signed_in(site: Site, chance: random.Random) -> dict[str, str]:
    player = Player.objects.get(username=name_of(chance.randint(1, site.players)))
    return {"Authorization": f"Token {issue_token(player, 'benchmark', Token.Scope.READ)}"}


class _Draws(dict[str, object]):
    """Values for a route's places."""

    def __init__(self, site: Site, chance: random.Random) -> None:
        rooms = list(Room.objects.all())
        self.site, self.chance, self.room = site, chance, chance.choice(rooms)
        moment = site.end - SPAN * chance.uniform(0.1, 0.9)
        super().__init__(
            game=self.room.game,
            other_game=next(room.game for room in rooms if room.game != self.room.game),
            room=self.room.slug,
            player=name_of(chance.randint(1, site.players)),
            rival=name_of(chance.randint(1, site.players)),
            initial=name_of(chance.randint(1, site.players))[0],
            day=timezone.localdate(site.end) - SPAN / 2,
            time=f"{moment:%Y-%m-%dT%H:%M:%SZ}",
        )

    def __missing__(self, name: str) -> object:
        return {"hand": self._public_hand, "place": self._place}[name]()

    def _public_hand(self) -> str:
        while True:
            hand_id = id_of(self.chance.randrange(self.site.hands // 10, self.site.hands))
            if Hand.objects.filter(id=hand_id, room__isnull=False).exists():
                return hand_id

    def _place(self) -> str:
        """A cursor to a random depth of the board."""
        board = Standing.objects.filter(game=self.room.game, period=Period.ALL.key())
        standing = board.filter(player__gte=self.chance.randint(1, self.site.players // 2)).order_by(
            "player"
        )[0]
        snapshot = Snapshot(
            self.room.game, Period.ALL, timezone.localdate(), latest_change() - CHANGES_BEHIND
        )
        return cursor_after(snapshot, Mark(standing.points, standing.player_id, 1, 1))
