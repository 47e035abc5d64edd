"""Who is really calling, when a proxy stands in between."""

from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings

from chaguan.server.service import Scope

_SECURE_SCHEMES = {"http": "https", "websocket": "wss"}


def as_forwarded(scope: Scope) -> Scope:
    """The scope with the caller's own address and scheme. Only a trusted proxy's headers are believed."""
    peer = _parse(scope["client"][0]) if settings.TRUSTED_PROXIES and scope.get("client") else None
    if not peer or not _trusted(peer):
        return scope
    client = peer
    # Each proxy appends the address it was called from. Anything before a stranger's is unproven.
    for hop in map(_parse, reversed(_header_items(scope, b"x-forwarded-for"))):
        if not hop or not _trusted(client):
            break
        client = hop
    forwarded = {**scope, "client": (str(client), 0)}
    if _header_items(scope, b"x-forwarded-proto")[-1] == "https":
        forwarded["scheme"] = _SECURE_SCHEMES[scope["type"]]
    return forwarded


def _header_items(scope: Scope, wanted: bytes) -> list[str]:
    joined = b",".join(value for name, value in scope["headers"] if name == wanted)
    return [item.strip() for item in joined.decode("latin-1").split(",")]


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def _trusted(address: IPv4Address | IPv6Address) -> bool:
    return any(address in network for network in settings.TRUSTED_PROXIES)
