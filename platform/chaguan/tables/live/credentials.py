"""Who is behind a socket, and whether they still may be."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from importlib import import_module
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts import ratelimits
from accounts.access import find_token
from accounts.models import Player, Token
from games.refusals import N_, Refusal


@dataclass(frozen=True, slots=True)
class Credentials:
    player_id: int
    may_play: bool = True
    token_id: int | None = None
    session_key: str | None = None
    password: str = ""  # its hash: a new password ends every session


def handshake(scope: Mapping[str, Any]) -> HttpRequest:
    return ASGIRequest({**scope, "method": "GET"}, BytesIO())


def comes_from_here(request: HttpRequest) -> bool:
    """Browsers send cookies to a socket whichever site asks, but they say which one it is."""
    try:
        host = request.get_host()
        origin = request.headers.get("Origin")
        return origin is None or origin in settings.CSRF_TRUSTED_ORIGINS or urlsplit(origin).netloc == host
    except (DisallowedHost, ValueError):
        return False


def sign_in(request: HttpRequest) -> Credentials:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    credentials = _by_token(secret.strip()) if scheme.lower() == "token" else _by_session(request)
    if credentials is None:
        raise not_signed_in()
    ratelimits.spend("socket_by_player", credentials.player_id)
    return credentials


def revoked(held: Collection[Credentials]) -> set[Credentials]:
    now = timezone.now()
    players = Player.objects.filter(pk__in={each.player_id for each in held}, is_active=True)
    passwords = dict(players.exclude(banned_until__gt=now).values_list("pk", "password"))
    tokens = _existing(Token.objects.all(), {each.token_id for each in held})
    sessions = _existing(Session.objects.filter(expire_date__gt=now), {each.session_key for each in held})

    def is_good(credentials: Credentials) -> bool:
        if credentials.token_id:
            return credentials.token_id in tokens and credentials.player_id in passwords
        return credentials.session_key in sessions and credentials.password == passwords.get(
            credentials.player_id
        )

    return {credentials for credentials in held if not is_good(credentials)}


def not_signed_in() -> Refusal:
    return Refusal("not_signed_in", N_("You are not signed in."))


def _existing(rows: QuerySet[Any], keys: set[Any]) -> set[Any]:
    return set(rows.filter(pk__in=keys - {None}).values_list("pk", flat=True))


def _by_token(secret: str) -> Credentials | None:
    token = find_token(secret)
    return Credentials(token.player_id, token.scope == Token.Scope.PLAY, token.pk) if token else None


def _by_session(request: HttpRequest) -> Credentials | None:
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    if not key.isalnum():
        return None
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    player = get_user(request)
    if not isinstance(player, Player) or not player.may_sign_in:
        return None
    return Credentials(player.pk, session_key=request.session.session_key, password=player.password)
