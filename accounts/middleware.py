from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import formats, timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.ratelimits import RateLimited

View = Callable[[HttpRequest], HttpResponse]


def ban_notice(player: Player) -> str:
    until = formats.date_format(timezone.localtime(player.banned_until), "DATETIME_FORMAT")
    return _("This account is banned until %(until)s: %(reason)s") % {
        "until": until,
        "reason": player.ban_reason,
    }


def sign_out_banned(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        player = request.user
        if isinstance(player, Player) and player.is_banned:
            if player.is_guest:
                # The session is a guest's only key, so it is kept for when the ban ends.
                request.user = AnonymousUser()
            else:
                logout(request)
            messages.error(request, ban_notice(player))
        return get_response(request)

    return middleware


class RateLimitPage(MiddlewareMixin):
    """Answers for any page whose view ran into a rate limit."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, RateLimited):
            return None
        response = render(request, "429.html", {"seconds": exception.retry_after}, status=429)
        response["Retry-After"] = exception.retry_after
        return response
