"""Granting and ending a player's access: tokens, bans and mutes."""

import hashlib
import secrets
from datetime import datetime

from django.db import transaction

from accounts.models import Player, Token
from accounts.signals import access_changed


def announce_change(player_id: int) -> None:
    transaction.on_commit(lambda: access_changed.send(Player, player_id=player_id))


def ban(player: Player, reason: str, until: datetime) -> None:
    player.banned_until, player.ban_reason = until, reason
    player.save(update_fields=["banned_until", "ban_reason"])


def lift_ban(player: Player) -> None:
    player.banned_until, player.ban_reason = None, ""
    player.save(update_fields=["banned_until", "ban_reason"])


def mute(player: Player, until: datetime | None, reason: str = "") -> None:
    """Silence the player in chat; None lets them speak again."""
    player.muted_until, player.mute_reason = until, reason
    player.save(update_fields=["muted_until", "mute_reason"])


def issue_token(player: Player, name: str, scope: str) -> str:
    """The new token's secret, which cannot be looked up again."""
    secret = secrets.token_urlsafe(32)
    Token.objects.create(player=player, name=name, scope=scope, digest=_digest(secret))
    return secret


def find_token(secret: str) -> Token | None:
    """The token with this secret, if its player may sign in."""
    token = any_token(secret)
    return token if token and token.player.may_sign_in else None


def any_token(secret: str) -> Token | None:
    """Even a banned player's."""
    return Token.objects.select_related("player").filter(digest=_digest(secret)).first()


def _digest(secret: str) -> str:
    # The secret is 256 random bits, so a slow or salted hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
