from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from chaguan.archive import corrections
from chaguan.archive.models import Hand
from chaguan.staff.actions.base import StaffAction, reason_field
from chaguan.staff.log import phrase
from chaguan.tables import control
from chaguan.tables.models import Table

_LEAVES_ITS_MATCH = _("The hand leaves its match's totals, and its club's. This cannot be undone.")


class CloseTable(StaffAction[Table]):
    slug, title, permission = "close", _("Close without scoring"), "tables.change_table"
    explanation = _("Everyone is unseated. A hand in progress is void: no points, coins, fees or penalties.")
    returns_to_list = True
    reason = reason_field(_("For the staff log."))

    def act(self) -> str:
        control.close_table(self.target.pk)
        return phrase(_("Closed the table %(id)s."), id=self.target.pk)


class RefundEscape(StaffAction[Hand]):
    slug, title, permission = "refund", _("Refund an escape"), "archive.change_hand"
    explanation = _(
        "The escaper gets back the points and coins that they lost, and the escape leaves their record. "
        "The fee stands, and the others keep what they won. This can be done once."
    )
    player = forms.ModelChoiceField(Player.objects.none(), label=_("Player"), empty_label=None)
    reason = reason_field(_("The player sees this."))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.escapers = Player.objects.filter(
            pk__in=corrections.refundable_seats(self.target).values("player")
        )
        self.fields["player"].queryset = self.escapers  # type: ignore[attr-defined]

    def applies(self) -> bool:
        return self.escapers.exists()

    def act(self) -> str:
        player, reason = self.cleaned_data["player"], self.cleaned_data["reason"]
        corrections.refund_escape(self.target, player.pk, reason=reason, staff=self.staff)
        return phrase(_("Refunded the escape penalty of %(name)s."), name=player)


class ReverseHand(StaffAction[Hand]):
    slug, title, permission = "reverse", _("Reverse the hand"), "archive.change_hand"
    explanation = _(
        "Every player's points, coins and fee go back. A winner gives back at most the coins that they "
        "still have, and the house makes up the rest. This can be done once, and cannot be undone."
    )
    reason = reason_field(_("The players see this."))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.target.match_id:
            self.explanation = _LEAVES_ITS_MATCH  # type: ignore[misc]
            self.fields["reason"].help_text = _("For the staff log.")

    def applies(self) -> bool:
        return corrections.is_reversible(self.target)

    def act(self) -> str:
        corrections.reverse_hand(self.target, reason=self.cleaned_data["reason"], staff=self.staff)
        return phrase(_("Reversed the hand %(id)s."), id=self.target.pk)
