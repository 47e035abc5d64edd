"""Keeps the ratings equal to what the archive's results give when they are rated in order.

It looks for itself every few seconds, so a table does nothing for it.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from chaguan.jobs import queue
from chaguan.skill.models import Cursor, NoticedTournament
from chaguan.skill.ratings import noticing, sources, steps
from chaguan.skill.ratings.sources import START, Position

JOB = "skill.ratings"
HANDS_AT_ONCE = 100  # few enough that no move waits long for SQLite's one writer
IDLE = timedelta(seconds=5)
# With nothing to rate the cursor still moves on, or each look would pass over ever more unranked hands.
LONGEST_LAG = timedelta(minutes=1)


@queue.handler(JOB, slow=True, at_start=True)
def _job(key: str) -> datetime:
    """Once it is nearly up to date it rests, so that a busy site's hands are rated many at a time."""
    is_behind = advance() and _cursor().at < timezone.now() - IDLE
    return timezone.now() + (timedelta() if is_behind else IDLE)


def catch_up() -> None:
    while advance():
        pass


def rebuild() -> None:
    """Safe beside a running server, which shows the old ratings until it has the new."""
    _cursor()
    Cursor.objects.update(at=START.at, source=START.id, version=F("version") + 1)
    catch_up()


def advance() -> bool:
    """Does a little, and says whether there may be more to do."""
    cursor, now = _cursor(), timezone.now()
    read_before = cursor.last_change, cursor.gaps
    closed = noticing.newly_closed()
    news = [at for at in (noticing.read_changes(cursor), *closed.values()) if at]
    position = min([Position(cursor.at, cursor.source), *map(Position, news)])
    batch = sources.following(position, HANDS_AT_ONCE)
    has_news = bool(batch or news) or (cursor.last_change, cursor.gaps) != read_before
    if not has_news and now - cursor.at < LONGEST_LAG:
        return False
    new_steps = steps.work_out(batch, position) if batch else []
    at, source = batch[-1].position if batch else max(position, Position(now))
    with transaction.atomic():
        if Cursor.objects.filter(version=cursor.version).update(
            at=at, source=source, last_change=cursor.last_change, gaps=cursor.gaps, version=cursor.version + 1
        ):
            NoticedTournament.objects.bulk_create(NoticedTournament(tournament_id=key) for key in closed)
            steps.store(batch, new_steps)
    return True


def _cursor() -> Cursor:
    return Cursor.objects.get_or_create(pk=1, defaults={"at": START.at})[0]
