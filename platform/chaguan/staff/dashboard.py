"""The figures on the admin's front page."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Aggregate, Case, Count, Q, QuerySet, Sum, When

from accounts.models import Player
from chaguan.archive.models import Hand
from chaguan.ledger.models import Entry
from chaguan.reports.access import reports_for
from chaguan.site.models import Settings
from chaguan.staff.days import days_ago, start_of
from chaguan.tables.models import Seat, Table
from chaguan.tables.storage.maintenance import hands_running, has_stopped_play

DAYS_SHOWN = 14


@dataclass(frozen=True)
class Day:
    """Coins are as the house sees them: what it takes in is positive."""

    date: date
    hands: int = 0
    ranked_hands: int = 0
    fees: int = 0
    forfeits: int = 0
    bots: int = 0
    gifts: int = 0
    corrections: int = 0


def present(reader: Player) -> dict[str, int]:
    return {
        "online": Seat.objects.filter(away=False).count(),
        "tables": Table.objects.filter(closed_at=None).count(),
        "reports": reports_for(reader).filter(handled=False).count(),
        "accounts": Player.objects.filter(is_guest=False).count(),
    }


def maintenance_status(site: Settings) -> dict[str, Any] | None:
    """For staff/maintenance.html."""
    if not site.in_maintenance:
        return None
    return {"since": site.maintenance_since, "may_stop": has_stopped_play(), "hands": hands_running()}


def recent_days() -> list[Day]:
    """Today first."""
    kind = Entry.Kind
    hands = _by_day(
        Hand.objects.all(), "scored_at", hands=Count("*"), ranked_hands=Count("id", filter=Q(ranked=True))
    )
    takings = _by_day(
        Entry.objects.filter(player=None),
        "at",
        fees=_sum_of(kind.FEE),
        forfeits=_sum_of(kind.FORFEIT),
        bots=_sum_of(kind.BOTS),
        gifts=_sum_of(kind.GRANT, kind.RELIEF),
        corrections=_sum_of(kind.ADJUSTMENT, kind.REFUND, kind.REVERSAL),
    )
    return [Day(days_ago(age), **hands.get(age, {}), **takings.get(age, {})) for age in range(DAYS_SHOWN)]


def _sum_of(*kinds: str) -> Sum:
    return Sum("amount", filter=Q(kind__in=kinds), default=0)


def _by_day(rows: QuerySet[Any], time_field: str, **figures: Aggregate) -> dict[int, dict[str, int]]:
    """By age in days. Not with TruncDate, for which SQLite would call Python once a row."""
    since = [Q(**{f"{time_field}__gte": start_of(days_ago(age))}) for age in range(DAYS_SHOWN)]
    age = Case(*(When(condition, then=age) for age, condition in enumerate(since)))
    return {row.pop("age"): row for row in rows.filter(since[-1]).values(age=age).annotate(**figures)}
