from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def read_as_utf8(get_response: View) -> View:
    """Ignore the charset that a request names.

    Django would decode its form and query with it, and some, such as UTF-7, can spell a lone surrogate,
    which neither a database nor a password hash will take.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        request.encoding = "utf-8"
        return get_response(request)

    return middleware
