"""What a caller is told while the database is away, or cannot be written to.

Django's error handlers are the one place that hears of a failure in any view or middleware.
"""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from chaguan.api import errors
from chaguan.server.logs import outage_behind

RETRY_SECONDS = 10


def server_error(request: HttpRequest) -> HttpResponse:
    return _outage(request) if outage_behind(sys.exception()) else errors.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django blames the request for a session that could not be saved."""
    return _outage(request) if outage_behind(exception) else errors.bad_request(request, exception)


def unavailable(request: HttpRequest, message: str) -> HttpResponse:
    """A 503 that needs no database."""
    if request.path_info.startswith("/api/"):
        response: HttpResponse = JsonResponse({"code": "unavailable", "message": message}, status=503)
    else:
        context = {"message": message, "may_reload": request.method == "GET"}
        response = HttpResponse(render_to_string("503.html", context), status=503)
    response["Retry-After"] = RETRY_SECONDS
    add_never_cache_headers(response)
    return response


def _outage(request: HttpRequest) -> HttpResponse:
    # The middleware that chooses the language may not have run, and a thread keeps its last request's.
    language = getattr(request, "LANGUAGE_CODE", None) or translation.get_language_from_request(request)
    with translation.override(language):
        message = _(
            "The site cannot use its database just now. Your coins and hands are safe. Try again shortly."
        )
        response = unavailable(request, message)
    if request.method == "GET":
        response["Refresh"] = RETRY_SECONDS  # so a player is back at the table without a tap
    return response
