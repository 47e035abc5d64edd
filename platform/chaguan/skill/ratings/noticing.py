"""Finding results that were committed or corrected behind the cursor, from where the ratings are redone.

Every ranked hand and every correction adds to the ladders' history, whose ids only rise. With several workers
a lower id can be committed later, so ids that were skipped are looked for again.
"""

import time
from datetime import datetime
from functools import reduce
from operator import or_

from django.db.models import Min, Q

from chaguan.archive.models import Hand
from chaguan.ladders.models import Change
from chaguan.skill.models import Cursor
from chaguan.tournaments.models import Tournament

CHANGES_AT_ONCE = 800
GAPS_IN_A_QUERY = 200
LONGEST_TRANSACTION_SECONDS = 24 * 3600  # after this, a skipped id was rolled back

Gap = tuple[int, int, float]  # as in Cursor.gaps


def read_changes(cursor: Cursor) -> datetime | None:
    """Moves the cursor along the ladders' history, and gives the time of the earliest hand met there."""
    changes = Change.objects.order_by("id").values_list("id", "hand_id")
    now = time.time()
    gaps: list[Gap] = [gap for gap in cursor.gaps if now - gap[2] < LONGEST_TRANSACTION_SECONDS]
    found = dict(changes.filter(id__gt=cursor.last_change)[:CHANGES_AT_ONCE])
    for start in range(0, len(gaps), GAPS_IN_A_QUERY):
        runs = (Q(id__range=gap[:2]) for gap in gaps[start : start + GAPS_IN_A_QUERY])
        found.update(changes.filter(reduce(or_, runs)))
    if (last := max(found, default=0)) > cursor.last_change:
        gaps.append((cursor.last_change + 1, last, now))
        cursor.last_change = last
    ids = sorted(found)
    cursor.gaps = [rest for gap in gaps for rest in _without(gap, ids)]
    earliest: datetime | None = Hand.objects.filter(id__in=set(found.values())).aggregate(
        at=Min("scored_at")
    )["at"]
    return earliest


def newly_closed() -> dict[str, datetime]:
    """When each tournament closed, of those not yet noticed."""
    closed = Tournament.objects.filter(closed_at__isnull=False, noticed=None)
    return {key: at for key, at in closed.values_list("id", "closed_at") if at}


def _without(gap: Gap, ids: list[int]) -> list[list[float]]:
    first, last, since = gap
    inside = [each for each in ids if first <= each <= last]
    runs = zip([first - 1, *inside], [*inside, last + 1], strict=True)
    return [[below + 1, above - 1, since] for below, above in runs if above - below > 1]
