"""Reading one player's ladders. Each function makes one query, along an index."""

from datetime import datetime

from django.db.models import QuerySet

from accounts.models import Player
from chaguan.ladders.models import Change, Standing
from chaguan.ladders.periods import Period
from games import registry


def standings_of(player_id: int, period: Period = Period.ALL) -> dict[str, Standing]:
    """By slug, for every installed game. One that the player has not played has an unsaved row of zeros."""
    played = {row.game: row for row in Standing.objects.filter(player=player_id, period=period.key())}
    return {
        slug: played.get(slug) or Standing(player_id=player_id, game=slug, period=period.key())
        for slug in registry.installed()
    }


def rank_of(standing: Standing) -> int | None:
    """None for a player who is not on that leaderboard."""
    if standing.pk is None or not (standing.hands or standing.points):
        return None
    board = Standing.objects.filter(game=standing.game, period=standing.period)
    # A subquery of the few who are hidden, since a join would read every better player's row.
    board = board.exclude(player__in=Player.objects.hidden()).exclude(hands=0, points=0)
    return board.filter(points__gt=standing.points).count() + 1


def changes_of(player_id: int, game_slug: str) -> QuerySet[Change]:
    """Newest first. Page it by `id`."""
    return Change.objects.filter(player=player_id, game=game_slug).order_by("-id")


def points_history(player_id: int, game_slug: str, limit: int = 500) -> list[tuple[datetime, int]]:
    """The player's points after each of their latest changes, oldest first."""
    return list(changes_of(player_id, game_slug).values_list("at", "total")[:limit])[::-1]
