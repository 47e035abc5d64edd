"""Who may become a player. An app above answers; left alone, anyone may."""

from typing import Literal

from accounts.models import Player

SignUp = Literal["open", "invitation", "closed"]


class Door:
    def sign_up(self) -> SignUp:
        return "open"

    def admits_guests(self) -> bool:
        """New ones. Those who are guests already play on."""
        return True

    def check_invitation(self, typed: str) -> None:
        """Raises a ValidationError unless it could be used now."""

    def use_invitation(self, typed: str, player: Player) -> None:
        """In the transaction that makes the account. Raises as `check_invitation` does."""


class NoNewGuests(Exception):
    pass


door = Door()
