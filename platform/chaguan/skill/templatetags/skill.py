"""For pages that show ratings and reviews' figures: `{% load skill %}`."""

from django import template
from django.utils.html import format_html

from chaguan.skill.models import Rating
from chaguan.skill.ratings.queries import ratings_of

register = template.Library()


@register.simple_tag
def rating_in(game_slug: str, player_id: int) -> Rating:
    return ratings_of(player_id)[game_slug]


@register.filter
def gain_or_loss(value: float) -> str:
    size = f"{abs(value):.1f}".removesuffix(".0")
    if size == "0":
        return size
    return format_html('<span class="{}">{}{}</span>', *(("gain", "+") if value > 0 else ("loss", "−")), size)
