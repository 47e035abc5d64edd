"""A game's options for its rule page, from what the game declares."""

from typing import NamedTuple

from django import template
from django.utils.translation import pgettext

from chaguan.tables.option_fields import label_of, note_of, words_for_values
from games.contract import AnyGame
from games.options import Option, options_of

register = template.Library()


class OptionLine(NamedTuple):
    label: str
    note: str
    default: str
    others: list[str]


@register.simple_tag
def option_lines(game: AnyGame) -> list[OptionLine]:
    return [_line(game, option) for option in options_of(game.options_type)]


def _line(game: AnyGame, option: Option) -> OptionLine:
    if option.is_switch:
        words = {True: pgettext("option", "On"), False: pgettext("option", "Off")}
    else:
        words = words_for_values(game, option)
    default = words.pop(option.default) if words else str(option.default)
    return OptionLine(label_of(game, option), note_of(game, option), default, list(words.values()))
