"""The spans of time that have a leaderboard."""

from datetime import date

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Period(models.TextChoices):
    ALL = "all", _("All time")
    MONTH = "month", _("This month")
    WEEK = "week", _("This week")

    def key(self, day: date | None = None) -> str:
        """Names the period that holds the day, by default today: "all", "2026-12" or "2026-W52"."""
        if self is Period.ALL:
            return self.value
        day = day or timezone.localdate()
        year, week, _weekday = day.isocalendar()  # weeks start on Monday
        return f"{day.year}-{day.month:02}" if self is Period.MONTH else f"{year}-W{week:02}"
