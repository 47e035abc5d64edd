"""A room's form is made for its game, so that each rule option is a field of its own."""

from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec import inspect

from games.contract import AnyGame

_OPTION = "option_"


class RoomForm(forms.ModelForm):  # type: ignore[type-arg]
    game: AnyGame

    class Meta:
        help_texts = {
            "slug": _("Names the room in addresses and in the API: letters, digits and hyphens."),
            "is_open": _("A closed room takes no new players."),
            "ranked": _("Only a ranked room moves points and coins, and so uses the three figures below."),
            "least_balance": _("The coins that a player needs to sit down, and to start each hand."),
            "stake": _("A hand's points are multiplied by this."),
            "away_seconds": _("A player who stays disconnected this long in a hand has escaped."),
            "bots_after": _("0 seats bots at once. Leave it empty for people only."),
            "strong_hints": _("Hints come from the best bot. Otherwise they only offer legal moves."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.game = self.game.slug
        self.initial.update({_OPTION + name: value for name, value in (self.instance.options or {}).items()})

    def clean(self) -> dict[str, Any]:
        """The model then checks the options as a whole, with the game's own reader."""
        self.instance.options = {
            name.removeprefix(_OPTION): value
            for name, value in self.cleaned_data.items()
            if name.startswith(_OPTION)
        }
        super().clean()
        return self.cleaned_data


def form_for(game: AnyGame) -> type[RoomForm]:
    seats = forms.TypedChoiceField(
        label=_("Seats"), help_text=_("For new tables."), choices=[(n, n) for n in game.seats], coerce=int
    )
    return type("RoomForm", (RoomForm,), {"game": game, "seats": seats, **option_fields(game)})


def option_fields(game: AnyGame) -> dict[str, forms.Field]:
    options = inspect.type_info(game.options_type)
    assert isinstance(options, inspect.StructType)
    defaults = msgspec.to_builtins(msgspec.structs.asdict(game.options_type()))
    return {
        _OPTION + option.encode_name: _field(
            option.type,
            label=gettext(game.option_labels.get(option.name, option.name)),
            initial=defaults[option.name],
        )
        for option in options.fields
    }


def _field(kind: inspect.Type, **common: Any) -> forms.Field:
    match kind:
        case inspect.Metadata():
            return _field(kind.type, **common)
        case inspect.BoolType():
            return forms.BooleanField(required=False, **common)
        case inspect.IntType():
            return forms.IntegerField(min_value=kind.ge, max_value=kind.le, **common)
        case inspect.StrType():
            return forms.CharField(required=False, max_length=kind.max_length, **common)
        case inspect.LiteralType():
            return _one_of(kind.values, **common)
        case inspect.EnumType():
            return _one_of([member.value for member in kind.cls], **common)
        case _:
            return forms.JSONField(required=False, **common)


def _one_of(values: Any, **common: Any) -> forms.Field:
    by_text = {str(value): value for value in values}
    return forms.TypedChoiceField(choices=[(text, text) for text in by_text], coerce=by_text.get, **common)
