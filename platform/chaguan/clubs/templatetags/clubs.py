"""For pages that show clubs: `{% load clubs %}`."""

from django import template
from django.utils.html import format_html

from accounts.models import Player
from chaguan.clubs import roster

register = template.Library()

_GLAZES = 6


@register.simple_tag
def face(name: str, player_id: int) -> str:
    """It is decoration, so put the name beside it. A Chinese name is known by its last character."""
    letter = name[0].upper() if name[0].isascii() else name[-1]
    return format_html(
        '<span class="face glaze-{}" data-letter="{}" aria-hidden="true"></span>', player_id % _GLAZES, letter
    )


@register.simple_tag
def seal(name: str) -> str:
    return format_html(
        '<span class="club-seal" data-letter="{}" aria-hidden="true"></span>', name[:1].upper()
    )


@register.simple_tag
def points(number: int) -> str:
    colour = "gain" if number > 0 else "loss" if number else ""
    return format_html('<b class="{}">{}</b>', colour, f"{number:+}" if number else 0)


@register.simple_tag
def clubs_of(player: object) -> list[roster.ClubLine]:
    return roster.club_lines(player.pk) if isinstance(player, Player) else []
