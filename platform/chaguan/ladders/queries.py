"""Reading the ladders. Each function makes a fixed number of queries, all along an index."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery

from chaguan.ladders.levels import Level, level_for
from chaguan.ladders.models import Change, Standing
from chaguan.ladders.periods import Period
from games import registry


class Cursor(NamedTuple):
    """A position on a leaderboard, which stays good while the rows around it move."""

    points: int
    player_id: int

    def __str__(self) -> str:
        return f"{self.points}_{self.player_id}"

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        """Raises ValueError for what is not a cursor."""
        points, player_id = map(int, text.split("_"))
        if max(abs(points), abs(player_id)) >= 2**63:
            raise ValueError("out of range")
        return cls(points, player_id)


@dataclass(frozen=True)
class Place:
    rank: int  # equal points share one
    standing: Standing  # for the period, with its player
    level: Level  # from all-time points, whatever the period


@dataclass(frozen=True)
class Leaderboard:
    places: list[Place]
    next: Cursor | None


def leaderboard(
    game_slug: str, period: Period = Period.ALL, *, after: Cursor | None = None, limit: int = 50
) -> Leaderboard:
    """One page, best first."""
    board = Standing.objects.filter(game=game_slug, period=period.key())
    all_time = Standing.objects.filter(game=game_slug, period=Period.ALL.key(), player=OuterRef("player"))
    following = board.select_related("player").annotate(total=Subquery(all_time.values("points")))
    if after:
        following = following.filter(
            Q(points__lt=after.points) | Q(player__gt=after.player_id), points__lte=after.points
        )
    rows = list(following.order_by("-points", "player_id")[: limit + 1])

    better = tied = 0
    if after and rows:
        better = board.filter(points__gt=rows[0].points).count()
        tied = board.filter(points=rows[0].points, player__lt=rows[0].player_id).count()
    places, rank = [], better + 1
    for index, row in enumerate(rows[:limit]):
        if index and row.points != rows[index - 1].points:
            rank = better + tied + index + 1
        places.append(Place(rank, row, level_for(row.total)))
    last = rows[limit - 1] if len(rows) > limit else None
    return Leaderboard(places, Cursor(last.points, last.player_id) if last else None)


def standings_of(player_id: int, period: Period = Period.ALL) -> dict[str, Standing]:
    """By slug, for every installed game. One that the player has not played has an unsaved row of zeros."""
    played = {row.game: row for row in Standing.objects.filter(player=player_id, period=period.key())}
    return {
        slug: played.get(slug) or Standing(player_id=player_id, game=slug, period=period.key())
        for slug in registry.installed()
    }


def rank_of(standing: Standing) -> int | None:
    """None for a player who is not on that leaderboard."""
    if standing.pk is None:
        return None
    board = Standing.objects.filter(game=standing.game, period=standing.period)
    return board.filter(points__gt=standing.points).count() + 1


def changes_of(player_id: int, game_slug: str) -> QuerySet[Change]:
    """Newest first. Page it by `id`."""
    return Change.objects.filter(player=player_id, game=game_slug).order_by("-id")


def points_history(player_id: int, game_slug: str, limit: int = 500) -> list[tuple[datetime, int]]:
    """The player's points after each of their latest changes, oldest first."""
    return list(changes_of(player_id, game_slug).values_list("at", "total")[:limit])[::-1]
