"""Reading a token from a request, for the API and for sockets alike."""

from itertools import dropwhile

from django.http import HttpRequest

_SCHEMES = ("token", "bearer")


def token_in(request: HttpRequest) -> str | None:
    """The secret after "Token" or "Bearer", or alone. None if the header is absent, or for another scheme.

    A form that adds "Bearer" to a pasted "Token …" sends both words.
    """
    words = request.headers.get("Authorization", "").split()
    rest = list(dropwhile(lambda word: word.lower() in _SCHEMES, words))
    return " ".join(rest) if len(rest) < len(words) or len(words) == 1 else None
