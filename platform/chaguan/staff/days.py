from datetime import date, datetime, time, timedelta

from django.utils import timezone


def start_of(day: date) -> datetime:
    """Midnight in the site's time zone."""
    return timezone.make_aware(datetime.combine(day, time.min))


def zone_name() -> str:
    """The site's, such as "Asia/Shanghai (UTC+08:00)"."""
    now = timezone.localtime(timezone=timezone.get_default_timezone())
    offset = f"{now:%z}"
    return f"{now.tzinfo} (UTC{offset[:3]}:{offset[3:]})"


def days_ago(count: int) -> date:
    return timezone.localdate() - timedelta(days=count)
