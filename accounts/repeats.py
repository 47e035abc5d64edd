"""A form sent twice acts once, and the repeat gets the first one's answer.

Django masks the CSRF token afresh each time that it draws a page, so a form with the very same fields is the
same form, sent again by a double tap, a reload or Back. It is noted in the transaction of what it does.
"""

from collections.abc import Callable
from contextlib import ExitStack
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from accounts.models import SentForm
from chaguan.database import plain_sql
from chaguan.database.prepared import prepared

View = Callable[..., HttpResponseBase]

KEPT_FOR = timedelta(days=1)
_DOUBLE_TAP = timedelta(minutes=1)


class _Repeat(Exception):
    pass


class _Acting(ExitStack):
    """Holds a view's transaction, from `begin` until the view has answered."""

    sent: SentForm | None = None


def claim(key: str) -> tuple[SentForm, bool]:
    """In a transaction. Also says whether this is the first. A repeat waits here for the first to end."""
    sent = SentForm(key=key)
    return (sent, True) if plain_sql.insert_if_new(sent) else SentForm.objects.get_or_create(key=key)


def fingerprint(request: HttpRequest, purpose: str = "", ignoring: tuple[str, ...] = ()) -> str:
    """The same for a form and its repeats. It tells nothing of the fields, nor of another purpose's."""
    fields = sorted(each for each in request.POST.lists() if not each[0].startswith(ignoring))
    return salted_hmac(f"{__name__}:{purpose}", repr((request.path, fields)), algorithm="sha256").hexdigest()


def acts_once(view: View, *, slow: bool = False) -> View:
    """For a view that redirects when it has acted, and only then. It runs in one transaction.

    On SQLite that holds up every table. So a `slow` view hashes its passwords first, and then calls `begin`.
    """

    @csrf_exempt
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST" or "csrfmiddlewaretoken" not in request.POST:
            return csrf_protect(view)(request, *args, **kwargs)
        response = _act(request, lambda: view(request, *args, **kwargs), slow=slow)
        # Signing in changes the CSRF secret, so the check refuses a later repeat.
        if response.status_code == 403 and (first := _first_of(request)):
            return HttpResponseRedirect(first.led_to)
        return response

    return guarded


def begin(request: HttpRequest) -> None:
    """Starts the view's transaction, unless it has begun. A repeat gets no further."""
    acting: _Acting | None = vars(request).get("acting")
    if acting and not acting.sent:
        acting.enter_context(transaction.atomic())
        acting.sent, is_first = claim(fingerprint(request))
        if not is_first:
            raise _Repeat(acting.sent)


def commit(request: HttpRequest, leads_to: str) -> None:
    """Ends it early, before what can be neither undone nor waited for in a transaction: sending mail."""
    if acting := vars(request).get("acting"):
        _note(request, leads_to)
        acting.close()


def secret_for(request: HttpRequest) -> tuple[str, bool]:
    """A secret that a repeat of the form gets too, and whether this is the first. Use it in a transaction."""
    sender = request.session.session_key
    sent, is_first = claim(fingerprint(request, f"sent by {sender}"))
    return fingerprint(request, f"secret of {sender} at {sent.sent_at.timestamp()}"), is_first


@csrf_protect
def _act(request: HttpRequest, view: Callable[[], HttpResponseBase], *, slow: bool) -> HttpResponseBase:
    if first := _first_of(request):
        return _answer_again(request, first)
    session_key, user, acting = request.session.session_key, request.user, _Acting()
    vars(request)["acting"] = acting
    try:
        with acting:
            if not slow:
                begin(request)
            response = view()
            if isinstance(response, HttpResponseRedirect):
                is_new = request.session.session_key != session_key and SESSION_KEY in request.session
                _note(request, response.url, signed_in=is_new)
                return response
            if acting.sent:
                acting.sent.delete()
    except _Repeat as repeat:
        return _answer_again(request, repeat.args[0])
    except Exception:
        request.session, request.user = SessionStore(session_key), user  # a sign-in was rolled back too
        raise
    # A slow view's checks may have failed only because the first has acted meanwhile.
    return _answer_again(request, first) if (first := _first_of(request)) else response


def _note(request: HttpRequest, led_to: str, *, signed_in: bool = False) -> None:
    begin(request)
    if signed_in:
        request.session.save()  # before a waiting repeat reads it
    new_session = request.session.session_key if signed_in else None
    plain_sql.change(SentForm, ["led_to", "new_session"], {fingerprint(request): [led_to, new_session]})


def _first_of(request: HttpRequest) -> SentForm | None:
    return _sent_as.first(fingerprint(request))


@prepared
def _sent_as(key: str) -> QuerySet[SentForm]:
    return SentForm.objects.filter(key=key)


def _answer_again(request: HttpRequest, first: SentForm) -> HttpResponseBase:
    """On a double tap the browser drops the first answer, and with it the cookie of the new session."""
    if first.new_session_id and timezone.now() - first.sent_at < _DOUBLE_TAP:
        request.session = SessionStore(first.new_session_id)
        request.session.modified = True
    return HttpResponseRedirect(first.led_to)


def makes_one_guest(view: View) -> View:
    """Not `acts_once` for everyone: a player who goes Back and taps again does want a seat again."""
    for_strangers = acts_once(view)

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        return (view if request.user.is_authenticated else for_strangers)(request, *args, **kwargs)

    return guarded
