"""JSON in, JSON out."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

import msgspec
from django.utils.translation import gettext
from rest_framework.exceptions import APIException, ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

LARGEST_BODY = 4096  # bytes


class TooLarge(APIException):
    status_code = 413
    default_code = "too_large"


class SmallJSONParser(BaseParser):
    """Unlike DRF's, it has a size limit, and refuses lone surrogates, which no database can store."""

    media_type = "application/json"
    largest_body = LARGEST_BODY

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        body = stream.read(self.largest_body + 1)
        if len(body) > self.largest_body:
            raise TooLarge(gettext("A request may have %(bytes)d bytes.") % {"bytes": self.largest_body})
        try:
            return msgspec.json.decode(body, type=dict)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise ParseError(gettext("The request must be a JSON object, in UTF-8.")) from None


class AlwaysJSON(DefaultContentNegotiation):
    """The URL alone says what comes back, whatever a client puts in `Accept`."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
