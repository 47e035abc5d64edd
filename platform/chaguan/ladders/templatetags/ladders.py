"""For pages that show levels and points: `{% load ladders %}`."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html

from chaguan.ladders.levels import Level

register = template.Library()


@register.simple_tag
def portrait(sex: str, level: Level, size: int) -> str:
    """It is decoration, so put the level's name beside it."""
    source = static(f"chaguan/portraits/{sex}-{level.number}.svg")
    return format_html('<img class="portrait" src="{0}" alt="" width="{1}" height="{1}">', source, size)


@register.filter
def percent(share: float) -> str:
    return f"{share:.1%}".replace(".0%", "%")
