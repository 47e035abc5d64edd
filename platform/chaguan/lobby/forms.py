from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext
from msgspec import inspect

from chaguan.tables.models.rooms import STRENGTH_CHOICES
from games.advice import Strength
from games.contract import AnyGame

HAND_COUNTS = (4, 8, 16)
UNHURRIED_SECONDS = 300


class PrivateTableForm(forms.Form):
    """The terms of a private table. Its fields follow from what the game declares."""

    def __init__(self, game: AnyGame, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game = game
        clocks = sorted({game.turn_seconds, 2 * game.turn_seconds, UNHURRIED_SECONDS})
        lengths = [*_numbers(HAND_COUNTS), (0, pgettext("hands", "No limit"))]
        self.fields = {
            "seats": _choice(gettext("Seats"), _numbers(game.seats), game.default_seats),
            "hands": _choice(gettext("Hands to play"), lengths, 8),
            "turn_seconds": _choice(gettext("Seconds for a turn"), _numbers(clocks), game.turn_seconds),
            "bots": _choice(gettext("Bots"), _numbers(range(game.seats[-1])), 0),
            "bot_strength": _choice(gettext("Strength of the bots"), STRENGTH_CHOICES, Strength.SOUND),
            **{f"option_{name}": field for name, field in _option_fields(game).items()},
            "strong_hints": _switch(gettext("Expert hints"), True),
        }
        if len(game.seats) == 1:
            self.fields["seats"].widget = forms.HiddenInput()
        if game.has_card_counter:
            self.fields["card_counter"] = _switch(gettext("Card counter"), True)

    def terms(self) -> dict[str, Any]:
        """The arguments for `seating.open_private_table`."""
        terms = dict(self.cleaned_data)
        options = {name: terms.pop(f"option_{name}") for name in _option_fields(self.game)}
        return terms | {"options": options, "hands": terms["hands"] or None}


def _option_fields(game: AnyGame) -> dict[str, forms.Field]:
    """An option of a kind that has no simple control keeps its default; the API can still set it."""
    described = inspect.type_info(game.options_type)
    assert isinstance(described, inspect.StructType)
    defaults = game.options_type()
    fields: dict[str, forms.Field] = {}
    for option in described.fields:
        label = gettext(game.option_labels.get(option.name, option.name))
        name, default = option.encode_name, getattr(defaults, option.name)
        match option.type:
            case inspect.BoolType():
                fields[name] = _switch(label, default)
            case inspect.IntType(ge=least, le=most):
                fields[name] = forms.IntegerField(
                    label=label, initial=default, min_value=least, max_value=most
                )
            case inspect.LiteralType(values=values):
                fields[name] = _choice(label, [(value, gettext(str(value))) for value in values], default)
    return fields


def _numbers(numbers: Iterable[int]) -> list[tuple[int, str]]:
    return [(number, str(number)) for number in numbers]


def _choice(label: str, choices: list[Any], initial: Any) -> forms.Field:
    values = {str(value): value for value, _ in choices}
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        initial=initial,
        coerce=lambda sent: values[sent],
        widget=forms.RadioSelect,
    )


def _switch(label: str, initial: bool) -> forms.Field:
    return forms.BooleanField(label=label, initial=initial, required=False)
