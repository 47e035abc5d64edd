"""A room's form is made for its game, so that each rule option is a field of its own."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from chaguan.tables.option_fields import PREFIX, option_fields, options_in
from games.contract import AnyGame


class RoomForm(forms.ModelForm):  # type: ignore[type-arg]
    game: AnyGame

    class Meta:
        help_texts = {
            "slug": _("Names the room in addresses and in the API: letters, digits and hyphens."),
            "is_open": _("A closed room takes no new players."),
            "ranked": _("Only a ranked room moves points and coins, and so uses the three figures below."),
            "least_balance": _("The coins that a player needs to sit down, and to start each hand."),
            "stake": _("A hand's points are multiplied by this."),
            "away_seconds": _("Away this long, a player loses their seat, or escapes from a ranked hand."),
            "bots_after": _("0 seats bots at once. Leave it empty for people only."),
            "strong_hints": _("Hints come from the best bot. Otherwise they only offer legal moves."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.game = self.game.slug
        # An option that the game has dropped gets no field, so saving the room drops it too.
        self.initial.update({PREFIX + name: value for name, value in (self.instance.options or {}).items()})
        for name, field in option_fields(self.game).items():
            if isinstance(field, forms.ChoiceField) and not field.valid_value(self.initial.get(name)):
                self.initial[name] = field.initial  # in place of a value that it has dropped

    def clean(self) -> dict[str, Any]:
        """The model then checks the options as a whole, with the game's own reader."""
        self.instance.options = options_in(self.cleaned_data)
        super().clean()
        return self.cleaned_data

    def _post_clean(self) -> None:
        """Figures are compared only once each is sound by itself."""
        super()._post_clean()  # type: ignore[misc]
        if not self.errors:
            for name, reason in self.instance.without_effect().items():
                self.add_error(name, reason)


def form_for(game: AnyGame) -> type[RoomForm]:
    seats = forms.TypedChoiceField(
        label=_("Seats"), help_text=_("For new tables."), choices=[(n, n) for n in game.seats], coerce=int
    )
    return type("RoomForm", (RoomForm,), {"game": game, "seats": seats, **option_fields(game)})
