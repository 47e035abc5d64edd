"""The one way in which points move."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from chaguan.ladders.models import FIGURES, Change, Standing
from chaguan.ladders.periods import Period

Standings = Mapping[tuple[int, str], Standing]  # by player id and period key


def lock_standings(game: str, player_ids: Iterable[int], day: date) -> Standings:
    """The players' standings for each period that holds the day, held until the transaction ends."""
    players, periods = sorted(set(player_ids)), [period.key(day) for period in Period]
    # Always in one order, so that two transactions cannot each hold what the other waits for.
    rows = (
        Standing.objects.filter(game=game, player__in=players, period__in=periods)
        .order_by("player_id", "-period")
        .select_for_update()
    )
    if len(rows) < len(players) * len(periods):
        blanks = [Standing(game=game, player_id=pk, period=period) for pk in players for period in periods]
        Standing.objects.bulk_create(blanks, ignore_conflicts=True)
        rows = rows.all()
    return {(row.player_id, row.period): row for row in rows}


def post(changes: Sequence[Change], standings: Standings) -> None:
    """Book the changes, and bring the standings, which come from `lock_standings`, up to date."""
    for change in changes:
        for period in Period:
            standings[change.player_id, period.key(change.day)].add(change)
        change.total = standings[change.player_id, Period.ALL.key()].points
    Change.objects.bulk_create(changes)
    # An upsert, because bulk_update takes several times as long to build its query.
    Standing.objects.bulk_create(
        standings.values(),
        update_conflicts=True,
        unique_fields=["pk"],
        update_fields=FIGURES,
    )
