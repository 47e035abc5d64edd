"""The account's own part of a player's download."""

from collections.abc import Iterable
from typing import Any

from accounts import devices, hooks
from accounts.models import Player

_FIELDS = (
    *("username", "nickname", "portrait", "is_guest", "guest_name", "email", "language"),
    *("date_joined", "last_login", "banned_until", "ban_reason", "muted_until", "mute_reason"),
)


def account(player: Player) -> dict[str, Any]:
    return {field: getattr(player, field) for field in _FIELDS}


@hooks.section("devices")
def browsers(player: Player) -> Iterable[Any]:
    return ({"user_agent": each.user_agent, "seen_at": each.seen_at} for each in devices.signed_in(player))


@hooks.section("tokens")
def tokens(player: Player) -> Iterable[Any]:
    return player.tokens.order_by("pk").values("name", "scope", "created_at")
