"""Files that are sent while they are being made, a batch at a time."""

import zlib
from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.http import content_disposition_header


def download(request: HttpRequest, name: str, kind: str, chunks: Iterator[bytes]) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        # GZipMiddleware would make a gzip file of each async chunk, and many clients stop after the first.
        chunks, headers["Content-Encoding"] = _gzipped(chunks), "gzip"
    # Django reads the whole of an iterator that is not of its server's kind before it sends any.
    body = _asynchronous(chunks) if isinstance(request, ASGIRequest) else chunks
    response = StreamingHttpResponse(body, content_type=kind, headers=headers)
    patch_vary_headers(response, ["Accept-Encoding"])
    return response


def _gzipped(chunks: Iterator[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)
    for chunk in chunks:
        yield packer.compress(chunk) + packer.flush(zlib.Z_SYNC_FLUSH)
    yield packer.flush()


async def _asynchronous(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    next_chunk = sync_to_async(lambda: next(chunks, None))
    while (chunk := await next_chunk()) is not None:
        yield chunk
