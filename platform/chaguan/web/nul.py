"""PostgreSQL cannot store a NUL, or even look for one, so no address that holds one reaches a view."""

from typing import Any

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest
from django.utils.deprecation import MiddlewareMixin


class RefuseNul(MiddlewareMixin):
    """Forms and the API's serializers refuse a NUL themselves, and name the field that holds it."""

    def process_view(self, request: HttpRequest, *args: Any) -> None:
        if "\0" in request.path:
            raise Http404
        if "%00" in request.META.get("QUERY_STRING", "") and not request.path_info.startswith("/api/"):
            raise BadRequest
