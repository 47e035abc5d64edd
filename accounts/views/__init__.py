"""The account's pages."""

from accounts.views.base import account_required
from accounts.views.entering import SignInView, SignUpView
from accounts.views.settings import change_password, choose_portrait, revoke_token, settings_page, tokens

__all__ = [
    "SignInView", "SignUpView", "account_required", "change_password", "choose_portrait", "revoke_token",
    "settings_page", "tokens",
]  # fmt: skip
