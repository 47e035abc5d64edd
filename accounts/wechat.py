"""Downloads in WeChat, whose browser drops them without a word and shares no cookies with the phone's own.

A link to any file leads instead to a page whose address, opened in another browser, gives that one file.
"""

from datetime import timedelta
from urllib.parse import unquote, urlsplit

from django.contrib.auth.models import AnonymousUser
from django.core import signing
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect
from django.urls import resolve
from django.utils.crypto import salted_hmac

from accounts.devices import in_wechat
from accounts.middleware import View
from accounts.models import Player

LINK_LIFETIME = timedelta(minutes=10)


def divert_downloads(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_file = response.get("Content-Disposition", "").startswith("attachment")
        is_link = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if not (is_file and is_link and response.status_code == 200 and in_wechat(request)):
            return response
        grant = [request.get_full_path(), request.user.pk, _seal(request.user)]
        return redirect("download", signing.dumps(grant, salt=__name__).replace(":", "."))

    return middleware


def read_key(key: str) -> tuple[str, Player | AnonymousUser] | None:
    """The file's address and who asked for it, while the link is good."""
    try:
        address, player_id, seal = signing.loads(key.replace(".", ":"), salt=__name__, max_age=LINK_LIFETIME)
    except signing.BadSignature:
        return None
    asker = Player.objects.public().filter(pk=player_id).first() or AnonymousUser()
    return (address, asker) if _seal(asker) == seal else None


def fetch(request: HttpRequest, address: str, asker: Player | AnonymousUser) -> HttpResponseBase:
    """Answer as the file's own view would answer the asker. Nobody is signed in by it."""
    parts = urlsplit(address)
    request.path = request.path_info = unquote(parts.path)
    request.GET, request.META["QUERY_STRING"] = QueryDict(parts.query), parts.query
    route = request.resolver_match = resolve(request.path_info)
    visitor, request.user = request.user, asker
    try:
        response: HttpResponseBase = route.func(request, *route.args, **route.kwargs)
    finally:
        request.user = visitor
    return response


def _seal(asker: object) -> str:
    """A new password ends their links."""
    return salted_hmac(__name__, asker.password).hexdigest()[:16] if isinstance(asker, Player) else ""
