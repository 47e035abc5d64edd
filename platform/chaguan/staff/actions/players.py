from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.contrib.auth.forms import SetPasswordMixin
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.html import escape
from django.utils.translation import gettext_lazy as _

from accounts import access, closing, names
from accounts.models import Player
from chaguan.ladders.corrections import adjust_points
from chaguan.ledger.corrections import adjust_coins
from chaguan.ledger.wallets import balance
from chaguan.staff.actions.base import StaffAction, reason_field
from chaguan.staff.cells import moment, signed
from chaguan.tables.wording import game_name
from games import registry
from games.refusals import N_, Refusal

LARGEST_ADJUSTMENT = 10**9
LONGEST_YEARS = 100


def outranks(staff: Player, player: Player) -> bool:
    """Only a superuser acts on the staff, or a moderator could lock the owner out or take their account."""
    return staff.is_superuser or not (player.is_staff or player.is_superuser)


def ranks_as_high(staff: Player, other: Player | None) -> bool:
    """Whether they can do all that the other can. None is whoever set a sanction before that was kept."""
    if other is None or staff.is_superuser:
        return True
    return not other.is_superuser and staff.get_all_permissions() >= other.get_all_permissions()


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


class Sanction(PlayerAction):
    """A ban or a mute. One that is running is shown, and is never cut short by accident or from below."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        end, reason, self.set_by = self.last()
        self.running_until = end if end and end > timezone.now() else None
        if self.running_until is None:
            return
        until = self.fields["until"]
        self.initial = {"until": max(self.running_until, until.initial()), "reason": reason}
        running = _("One is running until %(until)s, set by %(staff)s: %(reason)s")
        facts = {"until": moment(self.running_until), "staff": self.set_by or "-", "reason": reason}
        until.help_text = escape(running % facts)
        if ranks_as_high(self.staff, self.set_by):
            self.fields["shorten"] = forms.BooleanField(label=_("End the running one sooner"), required=False)

    def last(self) -> tuple[datetime | None, str, Player | None]:
        """The end, reason and author of the player's last one."""
        raise NotImplementedError

    def clean(self) -> None:
        until, running = self.cleaned_data.get("until"), self.running_until
        if not (until and running and until < running):
            return
        if until > running - timedelta(minutes=1):  # the field has no seconds
            self.cleaned_data["until"] = running
        elif "shorten" not in self.fields:
            self.add_error("until", _("Only a role as high as the one that set it can end it sooner."))
        elif not self.cleaned_data["shorten"]:
            self.add_error(
                "until", _("That is sooner than the running one ends. Tick the box if you mean it.")
            )

    @property
    def author(self) -> Player | None:
        """Making one longer does not make it yours to shorten."""
        return (
            self.set_by if self.running_until and not ranks_as_high(self.staff, self.set_by) else self.staff
        )


class Ban(Sanction):
    slug, title, permission = "ban", _("Ban"), "accounts.ban_player"
    explanation = _(
        "The player is signed out at once, also at the table, and their tokens stop working. "
        "A hand that they are in goes on as if their connection had dropped."
    )
    reason = reason_field(_("The player sees this."))
    until = EndField(days=7)

    def last(self) -> tuple[datetime | None, str, Player | None]:
        return self.player.banned_until, self.player.ban_reason, self.player.banned_by

    def applies(self) -> bool:
        return self.player != self.staff

    def act(self) -> str:
        until = self.cleaned_data["until"]
        access.ban(self.player, self.cleaned_data["reason"], until, self.author)
        return _("Banned %(name)s until %(until)s.") % {"name": self.player, "until": moment(until)}


class LiftBan(PlayerAction):
    slug, title, permission = "lift-ban", _("Lift the ban"), "accounts.ban_player"
    explanation = _("The player can sign in again, and their tokens work again.")

    def is_allowed(self) -> bool:
        return super().is_allowed() and ranks_as_high(self.staff, self.player.banned_by)

    def applies(self) -> bool:
        return self.player.is_banned

    def act(self) -> str:
        access.lift_ban(self.player)
        return _("Lifted the ban on %(name)s.") % {"name": self.player}


class Mute(Sanction):
    slug, title, permission = "mute", _("Mute in chat"), "accounts.mute_player"
    explanation = _("The player can go on playing, but cannot chat.")
    reason = reason_field(_("The player sees this."))
    until = EndField(days=1)

    def last(self) -> tuple[datetime | None, str, Player | None]:
        return self.player.muted_until, self.player.mute_reason, self.player.muted_by

    def act(self) -> str:
        until = self.cleaned_data["until"]
        access.mute(self.player, until, self.cleaned_data["reason"], self.author)
        return _("Muted %(name)s until %(until)s.") % {"name": self.player, "until": moment(until)}


class Unmute(PlayerAction):
    slug, title, permission = "unmute", _("Lift the mute"), "accounts.mute_player"
    explanation = _("The player can chat again.")

    def is_allowed(self) -> bool:
        return super().is_allowed() and ranks_as_high(self.staff, self.player.muted_by)

    def applies(self) -> bool:
        return self.player.is_muted

    def act(self) -> str:
        access.mute(self.player, None)
        return _("Lifted the mute on %(name)s.") % {"name": self.player}


class ResetNickname(PlayerAction):
    slug, title, permission = "nickname", _("Remove the nickname"), "accounts.mute_player"
    explanation = _(
        "The player goes by their name until they choose another. They cannot take this one again."
    )

    def present_state(self) -> str:
        return self.player.nickname

    def applies(self) -> bool:
        return bool(self.player.nickname)

    def act(self) -> str:
        facts = {"name": self.player, "nickname": self.player.nickname}
        names.reset_nickname(self.player)
        return _("Removed the nickname %(nickname)s of %(name)s.") % facts


class EraseAccount(PlayerAction):
    slug, title, permission = "erase", _("Close for good"), "accounts.change_player"
    explanation = _(
        "As if the player had closed it: their names, e-mail address and chat are removed, while their "
        "hands and ledger entries stay. This cannot be undone."
    )
    reason = reason_field(_("For the staff log."))

    def applies(self) -> bool:
        return self.player != self.staff and self.player.erased_at is None

    def act(self) -> str:
        if obstacles := closing.obstacles(self.player):
            raise Refusal("not_allowed", N_("Not yet: %(why)s"), why=" ".join(obstacles))
        closing.erase(self.player.pk)
        self.player.refresh_from_db()
        return str(_("Closed the account for good."))


class AccountStaffAction(PlayerAction):
    def applies(self) -> bool:
        return not self.player.is_guest and self.player.erased_at is None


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
        self.player.recovery_digest = ""  # whoever stole the account may have made one
        self.player.save(update_fields=["recovery_digest"])
        access.reset_password(self.player, self.cleaned_data["password1"])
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
