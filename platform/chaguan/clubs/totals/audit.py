"""Each club's running totals are the sums of its matches, which the archive checks against the hands."""

from collections.abc import Iterator
from datetime import date

from django.db.models import Min

from chaguan.clubs.models import Club, RunningTotal, StaleTotal
from chaguan.clubs.totals.counting import Figures, played_in, running_totals


def problems() -> Iterator[str]:
    for club in Club.objects.order_by("pk"):
        yield from _problems_of(club)


def _problems_of(club: Club) -> Iterator[str]:
    summed = {(pk, day): figures for pk, day, figures in running_totals(club, played_in(club), {})}
    rows = RunningTotal.objects.filter(club=club).values_list("player", "day", *Figures._fields)
    stored = {(pk, day): Figures(*figures) for pk, day, *figures in rows}
    notes = StaleTotal.objects.filter(club_id=club.pk).values_list("player_id").annotate(Min("since"))
    # These are counted again before anyone reads them.
    stale_from = {pk: club.day_of(since) for pk, since in notes}
    for pk, day in sorted(summed.keys() | stored.keys()):
        found, expected = stored.get((pk, day), "missing"), summed.get((pk, day), "missing")
        if found != expected and day < stale_from.get(pk, date.max):
            yield f"Club {club.pk}, player {pk}, {day}: the running total is {found}, not {expected}."
