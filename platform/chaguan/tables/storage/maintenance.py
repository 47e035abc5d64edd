"""What the site's maintenance means for a table's next deal."""

from django.db.models import OuterRef, Q, Subquery

from chaguan.site import current, maintenance
from chaguan.tables.models import Event, Table
from chaguan.tables.rules.draft import Draft
from chaguan.tables.rules.events import Dealt, Ended, Held, ReadyLapsed
from chaguan.tables.rules.state import Occupant

# Whoever got ready longer ago than this may have walked away, and is asked again.
READY_KEEPS_SECONDS = 10 * 60


def holds(draft: Draft) -> bool:
    """Whether the table must not deal now. On an ordinary day that takes no query."""
    return (draft.state.held or current.settings().in_maintenance) and follow(draft)


def follow(draft: Draft) -> bool:
    """Bring the table in step with the switch as it is stored. True if it must not deal now."""
    is_on, state = maintenance.is_on(), draft.state
    if is_on == state.held or state.closed:
        return is_on
    draft.add(Held(is_on))
    if is_on or state.live_hand:
        return is_on
    lapsed = [seat for seat, person in state.people() if _is_ready_too_long(person, draft.now)]
    for seat in lapsed:
        draft.add(ReadyLapsed(seat))
    return bool(lapsed)


def has_stopped_play() -> bool:
    """No hand is running, and none will be dealt."""
    return maintenance.is_known_to_all() and not hands_running()


def hands_running() -> int:
    """Read from the logs, where a deal is a checkpoint and a hand's end is not."""
    deal, end = (Q(payload__startswith=f'{{"type":"{kind.__name__}"') for kind in (Dealt, Ended))
    latest = Event.objects.filter(deal | end, table=OuterRef("pk")).order_by("-seq").values("checkpoint")[:1]
    return Table.objects.filter(closed_at=None).alias(playing=Subquery(latest)).filter(playing=True).count()


def _is_ready_too_long(person: Occupant, now: float) -> bool:
    return person.ready and now - person.since > READY_KEEPS_SECONDS
