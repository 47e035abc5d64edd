"""Pieces of the admin's tables. Whatever is not made here is escaped as text."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Model
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode

from accounts.models import Player
from chaguan.staff.reader import may_open
from chaguan.tables.models import Table
from chaguan.tables.wording import game_name


@dataclass(frozen=True)
class Panel:
    """A table on an object's page."""

    title: object
    heading: Sequence[object]
    rows: Sequence[Sequence[object]]


def link(url: str, text: object) -> str:
    """Plain text for a reader who may not open it."""
    return format_html('<a href="{}">{}</a>', url, text) if may_open(url) else format_html("{}", text)


def page_of(obj: Model) -> str:
    return reverse(f"admin:{obj._meta.app_label}_{obj._meta.model_name}_change", args=[obj.pk])


def links(*offered: tuple[str, object]) -> str:
    """Addresses and their texts, less those that the reader may not open."""
    return (
        format_html_join(" · ", '<a href="{}">{}</a>', (each for each in offered if may_open(each[0]))) or "-"
    )


def search_for(model: type[Model], words: str) -> str:
    url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
    return f"{url}?{urlencode({'q': words})}"


def search_link(model: type[Model], words: str, text: object) -> str:
    return link(search_for(model, words), text)


def player_link(player: Player | None, otherwise: str = "") -> str:
    """With the nickname, which is all that other players know them by."""
    if player is None:
        return otherwise
    name = link(page_of(player), player)
    return format_html('{} <bdi class="quiet">{}</bdi>', name, player.nickname) if player.nickname else name


def as_typed(name: str) -> str:
    """A name that a browser must neither translate nor let turn the words around it."""
    return format_html('<bdi translate="no">{}</bdi>', name) if name else "-"


def hand_link(hand_id: str, text: object = "") -> str:
    return hand_id and link(reverse("admin:archive_hand_change", args=[hand_id]), text or hand_id)


def badge(text: object, *, alarming: bool = False, quiet: bool = False) -> str:
    tone = " alarming" if alarming else " over" if quiet else ""
    return format_html('<span class="badge{}">{}</span>', tone, text)


def moment(at: datetime) -> str:
    return f"{timezone.localtime(at, timezone.get_default_timezone()):%Y-%m-%d %H:%M}"


def signed(number: int) -> str:
    return f"{number:+,}" if number else "0"


def place(table: Table) -> str:
    return f"{game_name(table.game)} · {table.room.title if table.room else table.get_kind_display()}"
