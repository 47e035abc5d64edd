"""Taking a seat twice does no harm, except for a stranger, who would become two guests."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase

from accounts.repeats import View, acts_once


def makes_one_guest(view: View) -> View:
    """Not `acts_once` for everyone: a player who goes Back and taps again does want a seat again."""
    for_strangers = acts_once(view)

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        return (view if request.user.is_authenticated else for_strangers)(request, *args, **kwargs)

    return guarded
