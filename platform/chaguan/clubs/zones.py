"""Time zones as people know them. Wenzhou's friends are all over the world."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from chaguan.clubs.texts import time_zones

_FAMILIAR = {
    "Asia/Shanghai": _("Beijing"),
    "Asia/Tokyo": _("Tokyo"),
    "Asia/Singapore": _("Singapore"),
    "Asia/Dubai": _("Dubai"),
    "Europe/Rome": _("Rome"),
    "Europe/Paris": _("Paris"),
    "Europe/Madrid": _("Madrid"),
    "Europe/London": _("London"),
    "America/New_York": _("New York"),
    "America/Los_Angeles": _("Los Angeles"),
    "Australia/Sydney": _("Sydney"),
}


def name_of(zone: str) -> str:
    return str(_FAMILIAR.get(zone, zone))


def choices() -> list[tuple[str, Any]]:
    others = [(zone, zone) for zone in time_zones().values() if zone not in _FAMILIAR]
    return [*_FAMILIAR.items(), (gettext("Elsewhere"), others)]


class ZoneSelect(forms.Select):
    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        if value not in _FAMILIAR:
            option["attrs"]["translate"] = "no"
        return option
