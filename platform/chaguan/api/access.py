"""Who is calling, what they may do, and how often."""

from typing import TYPE_CHECKING, Any

from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from accounts import ratelimits
from accounts.access import find_token
from accounts.authorization import token_in
from accounts.models import Player, Token

if TYPE_CHECKING:  # importing DRF's views loads the classes below
    from rest_framework.views import APIView


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        secret = token_in(request)
        try:
            return None if secret is None else self.authenticate_credentials(secret)
        except AuthenticationFailed:
            # DRF asks the throttles only after a request is authenticated.
            ratelimits.spend("api_by_address", ratelimits.address_of(request))
            raise

    def authenticate_credentials(self, key: str) -> tuple[Player, Token]:
        token = find_token(key)
        if token is None:
            raise AuthenticationFailed(gettext("This token is unknown or revoked, or its owner is banned."))
        return token.player, token


class SessionAuthentication(authentication.SessionAuthentication):
    def enforce_csrf(self, request: Request) -> None:
        try:
            super().enforce_csrf(request)
        except PermissionDenied:  # whose reason is always in English
            message = gettext("The CSRF check failed. Reload the page, or send a right X-CSRFToken.")
            raise PermissionDenied(message) from None


class MayPlay(IsAuthenticated):
    code = "scope_needed"
    message = _("This token can only read. Make one that can play.")

    def has_permission(self, request: Request, view: "APIView") -> bool:
        only_reads = isinstance(request.auth, Token) and request.auth.scope != Token.Scope.PLAY
        return super().has_permission(request, view) and not only_reads


class Throttle(BaseThrottle):
    """Lets RateLimited rise, so that every limit ends in the same reply."""

    def allow_request(self, request: Request, view: "APIView") -> bool:
        limit = "api_by_player" if viewer(request) else "api_by_address"
        ratelimits.spend(limit, ratelimits.caller_of(request))
        return True


class ExportThrottle(Throttle):
    def allow_request(self, request: Request, view: "APIView") -> bool:
        ratelimits.spend("export_by_caller", ratelimits.caller_of(request))
        return super().allow_request(request, view)


def viewer(request: Request) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def caller(request: Request) -> Player:
    """The player, in a route that needs one."""
    assert isinstance(request.user, Player)
    return request.user


def is_api_read(request: HttpRequest, **kwargs: Any) -> bool:
    """Whether another site's scripts may make this request."""
    method = request.method
    if method == "OPTIONS":
        method = request.headers.get("Access-Control-Request-Method")
    return request.path_info.startswith("/api/") and method in ("GET", "HEAD")
