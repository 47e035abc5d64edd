"""The part of the content security policy that depends on the request."""

from csp.middleware import CSPMiddleware, PolicyParts
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase


class PolicyWithOwnSockets(CSPMiddleware):
    """Safari before 16 does not count the site's own websockets as 'self', so they are named."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only:
            parts.update = {"connect-src": ["'self'", *_own_sockets(request)], **(parts.update or {})}
        return parts


def _own_sockets(request: HttpRequest) -> list[str]:
    try:
        host = request.get_host()
    except DisallowedHost:
        return []
    if host.startswith("["):  # a policy cannot name an IPv6 address
        return []
    # Both, since behind a proxy that is not trusted the page may be on HTTPS without our knowing.
    return [f"ws://{host}", f"wss://{host}"]
