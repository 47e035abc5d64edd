"""PostgreSQL cannot store a NUL, or even look for one, so none reaches a view in an address or a header."""

from typing import Any

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from chaguan.web.encoding import View


def drop_nul_headers(get_response: View) -> View:
    """A header or cookie that holds a NUL counts as not sent. A cookie can spell one as "\\000"."""

    def middleware(request: HttpRequest) -> HttpResponse:
        for name, value in list(request.META.items()):
            if name.startswith("HTTP_") and "\0" in value:
                del request.META[name]
        vars(request).pop("headers", None)  # Django's copy of them, if it has made one
        request.COOKIES = {name: value for name, value in request.COOKIES.items() if "\0" not in value}
        return get_response(request)

    return middleware


class RefuseNul(MiddlewareMixin):
    """Forms and the API's serializers refuse a NUL themselves, and name the field that holds it."""

    def process_view(self, request: HttpRequest, *args: Any) -> None:
        if "\0" in request.path:
            raise Http404
        if "%00" in request.META.get("QUERY_STRING", "") and not request.path_info.startswith("/api/"):
            raise BadRequest
