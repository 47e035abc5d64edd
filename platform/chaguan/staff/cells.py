"""Pieces of the admin's tables. Whatever is not made here is escaped as text."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Model, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext

from accounts.models import Player
from chaguan.tables.models import Room
from chaguan.tables.wording import game_name


@dataclass(frozen=True)
class Panel:
    """A table on an object's page."""

    title: object
    heading: Sequence[object]
    rows: Sequence[Sequence[object]]


def link(url: str, text: object) -> str:
    return format_html('<a href="{}">{}</a>', url, text)


def search_link(model: type[Model], words: str, text: object) -> str:
    url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
    return link(f"{url}?{urlencode({'q': words})}", text)


def player_link(player: Player | None, otherwise: str = "") -> str:
    return link(reverse("admin:accounts_player_change", args=[player.pk]), player) if player else otherwise


def hand_link(hand_id: str) -> str:
    return hand_id and link(reverse("admin:archive_hand_change", args=[hand_id]), hand_id)


def badge(text: object, *, alarming: bool = False) -> str:
    return format_html('<span class="badge{}">{}</span>', " alarming" if alarming else "", text)


def moment(at: datetime) -> str:
    return f"{timezone.localtime(at):%Y-%m-%d %H:%M}"


def worded(value: object) -> str:
    """A form's value, for the staff log."""
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    if isinstance(value, list | QuerySet):
        value = ", ".join(map(str, value))
    return "-" if value in (None, "") else str(value)


def signed(number: int) -> str:
    return f"{number:+,}" if number else "0"


def place(game_slug: str, room: Room | None) -> str:
    title = room.title if room else gettext("Private table")
    return f"{game_name(game_slug)} · {title}"
