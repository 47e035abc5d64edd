from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.contrib.auth.forms import SetPasswordMixin
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import access
from accounts.models import Player
from chaguan.ladders.corrections import adjust_points
from chaguan.ledger.corrections import adjust_coins
from chaguan.ledger.wallets import balance
from chaguan.staff.actions.base import StaffAction, reason_field
from chaguan.staff.cells import moment, signed
from chaguan.tables.wording import game_name
from games import registry

LARGEST_ADJUSTMENT = 10**9
LONGEST_YEARS = 100


def outranks(staff: Player, player: Player) -> bool:
    """Only a superuser acts on the staff, or a moderator could lock the owner out or take their account."""
    return staff.is_superuser or not (player.is_staff or player.is_superuser)


class EndField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def __init__(self, days: int) -> None:
        super().__init__(label=_("Until"), initial=lambda: timezone.now() + timedelta(days=days))

    def validate(self, value: datetime) -> None:
        super().validate(value)
        if not timedelta(0) < value - timezone.now() < timedelta(days=366 * LONGEST_YEARS):
            message = _("Choose a time in the future, within %(years)d years.")
            raise ValidationError(message, params={"years": LONGEST_YEARS})


class AmountField(forms.IntegerField):
    def __init__(self, label: Any) -> None:
        help_text = _("A positive number gives, and a negative one takes away.")
        super().__init__(
            label=label, help_text=help_text, min_value=-LARGEST_ADJUSTMENT, max_value=LARGEST_ADJUSTMENT
        )

    def validate(self, value: int) -> None:
        super().validate(value)
        if value == 0:
            raise ValidationError(_("Zero would change nothing."))


class PlayerAction(StaffAction[Any]):
    @property
    def player(self) -> Player:
        assert isinstance(self.target, Player)
        return self.target

    @property
    def logged_under(self) -> Player:
        return self.player

    def is_allowed(self) -> bool:
        return super().is_allowed() and outranks(self.staff, self.player)


class Ban(PlayerAction):
    slug, title, permission = "ban", _("Ban"), "accounts.ban_player"
    explanation = _(
        "The player is signed out at once, also at the table, and their tokens stop working. "
        "A hand that they are in goes on as if their connection had dropped."
    )
    reason = reason_field(_("The player sees this."))
    until = EndField(days=7)

    def applies(self) -> bool:
        return self.player != self.staff

    def act(self) -> str:
        until = self.cleaned_data["until"]
        access.ban(self.player, self.cleaned_data["reason"], until)
        return _("Banned %(name)s until %(until)s.") % {"name": self.player, "until": moment(until)}


class LiftBan(PlayerAction):
    slug, title, permission = "lift-ban", _("Lift the ban"), "accounts.ban_player"
    explanation = _("The player can sign in again, and their tokens work again.")

    def applies(self) -> bool:
        return self.player.is_banned

    def act(self) -> str:
        access.lift_ban(self.player)
        return _("Lifted the ban on %(name)s.") % {"name": self.player}


class Mute(PlayerAction):
    slug, title, permission = "mute", _("Mute in chat"), "accounts.mute_player"
    explanation = _("The player can go on playing, but cannot chat.")
    reason = reason_field(_("The player sees this."))
    until = EndField(days=1)

    def act(self) -> str:
        until = self.cleaned_data["until"]
        access.mute(self.player, until, self.cleaned_data["reason"])
        return _("Muted %(name)s until %(until)s.") % {"name": self.player, "until": moment(until)}


class Unmute(PlayerAction):
    slug, title, permission = "unmute", _("Lift the mute"), "accounts.mute_player"
    explanation = _("The player can chat again.")

    def applies(self) -> bool:
        return self.player.is_muted

    def act(self) -> str:
        access.mute(self.player, None)
        return _("Lifted the mute on %(name)s.") % {"name": self.player}


class AccountStaffAction(PlayerAction):
    def applies(self) -> bool:
        return not self.player.is_guest


class ResetPassword(SetPasswordMixin, AccountStaffAction):  # type: ignore[type-arg]
    slug, title, permission = "password", _("Reset the password"), "accounts.change_player"
    explanation = _(
        "The player is signed out everywhere, and their tokens are revoked. Tell them the new password."
    )
    password1, password2 = SetPasswordMixin.create_password_fields(_("Password"), _("Password again"))

    def clean(self) -> None:
        self.validate_passwords()
        self.validate_password_for_user(self.player)

    def act(self) -> str:
        self.player.set_password(self.cleaned_data["password1"])
        self.player.save(update_fields=["password"])
        self.player.tokens.all().delete()  # whoever stole the account may have made one
        return _("Reset the password of %(name)s.") % {"name": self.player}


class AdjustCoins(AccountStaffAction):
    slug, title, permission = "coins", _("Adjust coins"), "ledger.adjust_coins"
    explanation = _("The house pays or takes the coins. The entry cannot be removed, only offset by another.")
    amount = AmountField(_("Coins"))
    reason = reason_field(_("The player sees this."))

    def present_state(self) -> str:
        return _("The wallet now holds %(coins)d.") % {"coins": balance(self.player.pk)}

    def act(self) -> str:
        amount, reason = self.cleaned_data["amount"], self.cleaned_data["reason"]
        coins = adjust_coins(self.player.pk, amount, reason=reason, staff=self.staff)
        message = _("Adjusted the coins of %(name)s by %(amount)s, to %(balance)d.")
        return message % {"name": self.player, "amount": signed(amount), "balance": coins}


class AdjustPoints(AccountStaffAction):
    slug, title, permission = "points", _("Adjust points"), "ladders.adjust_points"
    explanation = _("The player's level follows, and the points also count for this week and this month.")
    game = forms.ChoiceField(
        label=_("Game"), choices=lambda: [(slug, game_name(slug)) for slug in registry.installed()]
    )
    amount = AmountField(_("Points"))
    reason = reason_field(_("For the staff log."))

    def act(self) -> str:
        game, amount, reason = (self.cleaned_data[name] for name in ("game", "amount", "reason"))
        total = adjust_points(self.player.pk, game, amount, reason=reason, staff=self.staff)
        message = _("Adjusted the %(game)s points of %(name)s by %(amount)s, to %(total)d.")
        return message % {
            "game": game_name(game),
            "name": self.player,
            "amount": signed(amount),
            "total": total,
        }
