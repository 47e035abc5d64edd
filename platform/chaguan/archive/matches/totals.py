"""The one way in which a match's totals change."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy

from django.db.models import F

from chaguan.archive.models import FinishCounter, HandSeat, Match, MatchPlayer
from chaguan.archive.signals import match_changed

_FIGURES = ["player", "typed_name", "points", "hands", "wins", "top", "club", "started_at"]


def locked(match_id: str) -> Match:
    return Match.objects.select_for_update(no_key=True).get(pk=match_id)


@contextmanager
def changing(match: Match) -> Iterator[list[MatchPlayer]]:
    """Gives a locked match's rows to change, add to or drop. Then saves them with it, and announces it."""
    before = list(match.players.order_by("column"))
    rows = [copy(row) for row in before]
    yield rows
    best = leaders(rows) if match.closed else []
    for row in rows:
        row.top, row.club, row.started_at = row.column in best, match.club, match.started_at
    match.save()
    if len(rows) < len(before):
        match.players.filter(column__gte=len(rows)).delete()
    MatchPlayer.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["match", "column"], update_fields=_FIGURES
    )
    match_changed.send(Match, match=match, before=before, after=rows)


def leaders(rows: Sequence[MatchPlayer]) -> list[int]:
    """The columns with the most points, if that is above zero."""
    most = max((row.points for row in rows), default=0)
    return [row.column for row in rows if row.points == most > 0]


def row_of(seat: HandSeat, rows: Sequence[MatchPlayer]) -> MatchPlayer | None:
    """A person keeps their row if they change seats. A bot is known by its seat."""
    who = seat.player_id, None if seat.player_id else seat.index
    return next((row for row in rows if (row.player_id, row.bot_seat) == who), None)


def number_finish(match: Match) -> None:
    """Puts the match last among its club's finished ones."""
    match.finish_number = None
    if match.club and match.hand_count:
        FinishCounter.objects.bulk_create([FinishCounter(match.club)], ignore_conflicts=True)
        counter = FinishCounter.objects.filter(pk=match.club)
        counter.update(last=F("last") + 1)
        match.finish_number = counter.get().last
