"""Serving static files from the site's own process."""

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.templatetags.static import static
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    @staticmethod
    def serve(static_file: StaticFile, request: HttpRequest) -> HttpResponseBase:
        # Under ASGI, Django warns about WhiteNoise's synchronous stream and then reads it whole anyway.
        stream = WhiteNoiseMiddleware.serve(static_file, request)
        response = HttpResponse(b"".join(stream), status=stream.status_code, headers=stream.headers)
        if stream.file_to_stream:
            stream.file_to_stream.close()
        return response


def static_if_any(path: str) -> str | None:
    """The address of a file that a game may or may not have."""
    return static(path) if finders.find(path) else None
