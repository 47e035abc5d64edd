"""Serving static files from the site's own process."""

import re

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.templatetags.static import static
from django.utils.cache import get_conditional_response
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile

from chaguan.web import catalog
from chaguan.web.fingerprints import LENGTH, all_files, fingerprint, site_fingerprint

FOR_GOOD = "public, max-age=31536000, immutable"
ASK_EACH_TIME = "no-cache"

_ADDRESS = re.compile(rf"{settings.STATIC_URL}(?:([0-9a-f]{{{LENGTH}}})/)?(.+)")
_ABSOLUTE_REFERENCE = re.compile(rf"""["'`(]{settings.STATIC_URL}""".encode())


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Only content that matches the fingerprint in its address may be kept for good.

    Any other fingerprint comes from a page left open across an upgrade, or from a newer worker's page. It
    gets today's file, as an address without one does.
    """

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if settings.DEBUG:
            return super().__call__(request)  # type: ignore[no-any-return]
        address = _ADDRESS.fullmatch(request.path_info)
        found = self._find(request, *address.groups()) if address else None
        return found or self.get_response(request)

    def _find(self, request: HttpRequest, asked: str | None, name: str) -> HttpResponse | None:
        if request.method not in ("GET", "HEAD"):
            return None
        if language := catalog.LANGUAGE_BY_FILE.get(name):
            content = catalog.script(language)
            return self._reply(request, name, content, lasting=asked == fingerprint(content))
        if not (file := all_files().get(name)):
            return None
        try:
            content = file.path.read_bytes()
        except FileNotFoundError:
            return None
        # An upgrade may replace the file before this process is stopped.
        lasting = asked == site_fingerprint() and fingerprint(content) == file.fingerprint
        if asked and name.endswith((".css", ".js")):
            # Addresses from the root get the fingerprint too, or a module would be loaded twice.
            content = _ABSOLUTE_REFERENCE.sub(rb"\g<0>" + f"{asked}/".encode(), content)
        elif "Range" in request.headers:  # Safari asks for sounds in parts
            return self.serve(self.get_static_file(str(file.path), name), request)
        return self._reply(request, name, content, lasting=lasting)

    def _reply(self, request: HttpRequest, name: str, content: bytes, *, lasting: bool) -> HttpResponse:
        kind = self.media_types.get_type(name)
        headers = {
            "Content-Type": f"{kind}; charset=utf-8" if kind.startswith("text/") else kind,
            "Content-Length": str(len(content)),
            "Cache-Control": FOR_GOOD if lasting else ASK_EACH_TIME,
            "ETag": f'W/"{fingerprint(content)}"',  # weak, so that it stands for the gzipped form too
        }
        response = HttpResponse(content, headers=headers)
        return get_conditional_response(request, headers["ETag"], response=response) or response

    @staticmethod
    def serve(static_file: StaticFile, request: HttpRequest) -> HttpResponse:
        # Under ASGI, Django warns about WhiteNoise's synchronous stream and then reads it whole anyway.
        stream = WhiteNoiseMiddleware.serve(static_file, request)
        response = HttpResponse(b"".join(stream), status=stream.status_code, headers=stream.headers)
        if stream.file_to_stream:
            stream.file_to_stream.close()
        return response


def static_if_any(path: str) -> str | None:
    """The address of a file that a game may or may not have."""
    return static(path) if finders.find(path) else None
