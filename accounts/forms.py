from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from accounts import names, ratelimits
from accounts.middleware import ban_notice
from accounts.models import Player, Token

MOST_TOKENS = 20
_NAME_TAKEN = _("Somebody already has that name.")
_PASSWORD_HELP = _("At least 8 characters. There is no e-mail to reset it with, so keep it safe.")


class SignUpForm(auth_forms.SetPasswordMixin, forms.Form):  # type: ignore[type-arg]
    """Makes a new account, or turns a guest into one, who then keeps everything."""

    username = auth_forms.UsernameField(
        label=_("Name"),
        min_length=names.SHORTEST,
        max_length=names.LONGEST,
        validators=[names.validate_name],
        help_text=_("Chinese or English, 2 to 20 characters. Other players see it."),
    )
    password1, password2 = auth_forms.SetPasswordMixin.create_password_fields(
        _("Password"), _("Password again")
    )
    password1.help_text, password2.help_text = _PASSWORD_HELP, ""
    portrait = forms.ChoiceField(choices=Player.Portrait.choices, required=False)

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if Player.objects.named(name).exists():
            raise ValidationError(_NAME_TAKEN, "unique")
        return name

    def clean(self) -> None:
        self.validate_passwords()
        self.validate_password_for_user(Player(username=self.cleaned_data.get("username", "")))

    def save(self, guest_id: int | None) -> Player | None:
        """The account; or None, with an error on the form, if somebody took the name just now."""
        player = Player.objects.get(pk=guest_id) if guest_id else Player()
        player.username, player.is_guest = self.cleaned_data["username"], False
        player.portrait = self.cleaned_data["portrait"] or player.portrait
        player.set_password(self.cleaned_data["password1"])
        try:
            with transaction.atomic():
                player.save(
                    update_fields=["username", "is_guest", "portrait", "password"] if guest_id else None
                )
        except IntegrityError:
            self.add_error("username", _NAME_TAKEN)
            return None
        return player


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("The name or the password is wrong."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Name")

    def clean(self) -> dict[str, Any]:
        assert self.request
        ratelimits.spend("sign_in_by_address", ratelimits.address_of(self.request))
        if name := self.cleaned_data.get("username"):
            ratelimits.spend("sign_in_by_name", name.lower())
        return super().clean()

    def confirm_login_allowed(self, user: Player) -> None:
        super().confirm_login_allowed(user)
        if user.is_banned:
            raise ValidationError(ban_notice(user), "banned")


class PasswordForm(auth_forms.PasswordChangeForm):
    user: Player

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["old_password"].widget.attrs["autofocus"]
        self.fields["new_password1"].help_text = _PASSWORD_HELP
        self.fields["new_password2"].help_text = ""

    def clean_old_password(self) -> str:
        # Else a borrowed phone would be a way to guess the password without limit.
        ratelimits.spend("sign_in_by_name", self.user.username.lower())
        return super().clean_old_password()


class PortraitForm(forms.Form):
    portrait = forms.ChoiceField(choices=Player.Portrait.choices)


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What it is for"), max_length=40)
    scope = forms.ChoiceField(label=_("What it may do"), choices=Token.Scope.choices)

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = player

    def clean(self) -> None:
        if self.player.tokens.count() >= MOST_TOKENS:
            raise ValidationError(_("You have as many tokens as you may. Revoke one first."), "too_many")
