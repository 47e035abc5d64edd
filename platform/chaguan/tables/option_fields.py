"""A game's rule options as form fields, for a room in the admin and for a private table."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext
from msgspec import inspect

from games.contract import AnyGame

PREFIX = "option_"


def option_fields(game: AnyGame, chooser: type[forms.Widget] = forms.Select) -> dict[str, forms.Field]:
    """An option of a kind that has no simple control gets a JSONField."""
    options = inspect.type_info(game.options_type)
    assert isinstance(options, inspect.StructType)
    defaults = msgspec.to_builtins(msgspec.structs.asdict(game.options_type()))
    return {
        PREFIX + option.encode_name: _field(
            option.type,
            chooser,
            label=gettext(game.option_labels.get(option.name, option.name)),
            initial=defaults[option.name],
        )
        for option in options.fields
    }


def options_in(cleaned_data: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name.removeprefix(PREFIX): value for name, value in cleaned_data.items() if name.startswith(PREFIX)
    }


def _field(kind: inspect.Type, chooser: type[forms.Widget], **common: Any) -> forms.Field:
    match kind:
        case inspect.Metadata():
            return _field(kind.type, chooser, **common)
        case inspect.BoolType():
            return forms.BooleanField(required=False, **common)
        case inspect.IntType():
            return forms.IntegerField(min_value=kind.ge, max_value=kind.le, **common)
        case inspect.StrType():
            return forms.CharField(required=False, max_length=kind.max_length, **common)
        case inspect.LiteralType():
            return _one_of(kind.values, widget=chooser, **common)
        case inspect.EnumType():
            return _one_of([member.value for member in kind.cls], widget=chooser, **common)
        case _:
            return forms.JSONField(required=False, **common)


def _one_of(values: Iterable[object], **common: Any) -> forms.Field:
    by_text = {str(value): value for value in values}
    return forms.TypedChoiceField(
        choices=[(text, gettext(text)) for text in by_text], coerce=by_text.get, **common
    )
