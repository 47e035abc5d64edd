"""Whose admin page is being drawn. Django gives a list's columns no request to ask."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils import timezone

_request: ContextVar[HttpRequest] = ContextVar("admin_request")


@contextmanager
def drawing_for(request: HttpRequest) -> Iterator[None]:
    """In the site's time zone, whatever the reader's own is, since the site's days turn in it."""
    token = _request.set(request)
    try:
        with timezone.override(timezone.get_default_timezone()):
            yield
    finally:
        _request.reset(token)


def may_open(url: str) -> bool:
    """False for a page of the admin that their role does not reach."""
    try:
        page = getattr(resolve(urlsplit(url).path).func, "model_admin", None)
    except Resolver404:
        return True
    request = _request.get(None)
    return not (request and page) or bool(page.has_view_or_change_permission(request))
