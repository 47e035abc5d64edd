"""Naming the zone that a time is written in."""

from datetime import datetime

from django.utils.translation import gettext


def zone_label(moment: datetime) -> str:
    if str(moment.tzinfo) == "Asia/Shanghai":
        return gettext("Beijing time")
    offset = f"{moment:%z}"
    return f"UTC{offset[:3]}:{offset[3:]}"
