from datetime import date, datetime, time, timedelta

from django.utils import timezone


def start_of(day: date) -> datetime:
    """Midnight in the site's time zone."""
    return timezone.make_aware(datetime.combine(day, time.min))


def days_ago(count: int) -> date:
    return timezone.localdate() - timedelta(days=count)
