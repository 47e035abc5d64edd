"""Settings for a site with a page of any size, a download that never ends, and one that fails half way."""

import asyncio

from django.http import HttpResponse, StreamingHttpResponse
from django.urls import include, path

from chaguan.settings import *  # noqa: F403

ROOT_URLCONF = __name__
CHUNK = bytes(64 * 1024)
chunks_made = 0


async def endless():
    global chunks_made
    while True:
        chunks_made += 1
        yield CHUNK
        await asyncio.sleep(0)


async def failing():
    yield CHUNK
    raise ConnectionError("the database has gone")


def __getattr__(name):
    """The site's own URLs cannot be imported while its settings are being read."""
    if name != "urlpatterns":
        raise AttributeError(name)
    return [
        path("endless", lambda request: StreamingHttpResponse(endless())),
        path("failing", lambda request: StreamingHttpResponse(failing())),
        path("whole", lambda request: HttpResponse(b"x" * int(request.GET["bytes"]))),
        path("chunks-made", lambda request: HttpResponse(chunks_made)),
        path("", include("chaguan.urls")),
    ]
