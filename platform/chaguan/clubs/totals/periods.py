"""The days that "today" or "this week" mean to a club."""

from datetime import date, timedelta

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

NAMES = {
    "today": _("Today"),
    "yesterday": _("Yesterday"),
    "week": _("This week"),
    "month": _("This month"),
    "all": pgettext_lazy("period", "All"),
}


def days_of(name: str, today: date) -> tuple[date | None, date | None]:
    """The first and the last. A week starts on Monday."""
    match name:
        case "today":
            return today, today
        case "yesterday":
            return today - timedelta(days=1), today - timedelta(days=1)
        case "week":
            return today - timedelta(days=today.weekday()), today
        case "month":
            return today.replace(day=1), today
    return None, None
