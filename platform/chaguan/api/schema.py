"""Adds to the OpenAPI schema what is true of every route."""

import re
from typing import Any

from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiResponse

from chaguan.api.errors import ErrorSerializer

_ANY_FAILURES = {
    400: "A field or parameter is wrong.",
    401: "The token is not good, or the route needs a sign-in.",
    429: "Too many requests: wait for `Retry-After` seconds.",
    503: "Not ready: wait for `Retry-After` seconds.",
}
_WRITE_FAILURES = {
    403: "The token cannot play, the CSRF token is missing, or the room is not for this player.",
    404: "No such table or room.",
    409: "No seat is free, the table is closed, or the caller sits elsewhere.",
    413: "The body is too large.",
    415: "The body is not JSON.",
}


class TokenScheme(OpenApiAuthenticationExtension):
    target_class = "chaguan.api.access.TokenAuthentication"
    name = "tokenAuth"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A token from your settings page."}


class CookieScheme(SessionScheme):
    target_class = "chaguan.api.access.SessionAuthentication"


class RouteSchema(AutoSchema):
    def get_tags(self) -> list[str]:
        return [tag.partition(".")[0] for tag in super().get_tags()]  # hands.ndjson belongs with hands

    def get_summary(self) -> str:
        return re.split(r"[.:](?!\S)", self.get_description())[0].replace("`", "")  # not Markdown

    def _get_response_bodies(self, direction: Any = "response") -> dict[str, Any]:
        responses: dict[str, Any] = super()._get_response_bodies(direction)
        failures = dict(_ANY_FAILURES)
        if self.method != "GET":
            failures |= _WRITE_FAILURES
        elif "{" in self.path:
            failures[404] = "There is no such thing, or it is not the caller's to see."
        for status, description in failures.items():
            error = OpenApiResponse(ErrorSerializer, description)
            responses[str(status)] = self._get_response_for_code(error, str(status))  # type: ignore[no-untyped-call]
        return dict(sorted(responses.items()))
