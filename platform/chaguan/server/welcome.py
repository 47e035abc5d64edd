"""What `serve` prints when it is ready."""

import io
import ipaddress
import shlex
import shutil
import socket
import sys
from collections.abc import Iterator
from pathlib import Path

import psutil
import segno

from accounts.models import Player


def welcome(host: str, port: int) -> Iterator[str]:
    everywhere = ipaddress.ip_address(host).is_unspecified
    loopback = "::1" if ":" in host else "127.0.0.1"
    yield f"Chaguan is serving at {_url(loopback if everywhere else host, port)}"
    if not Player.objects.filter(is_superuser=True).exists():
        yield f"There is no admin yet. Make one with `{_command()} createsuperuser`, then sign in at /admin/."
    if host == "0.0.0.0" and (urls := [_url(address, port) for address in lan_addresses()]):
        yield f"Phones on this network can open {' or '.join(urls)}, or scan:"
        yield _qr_code(urls[0])


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest for a home or club network first."""
    up = {name for name, link in psutil.net_if_stats().items() if link.isup}
    entries = [entry for name, found in psutil.net_if_addrs().items() if name in up for entry in found]
    ipv4 = [entry.address for entry in entries if entry.family == socket.AF_INET]
    addresses = [address for address in ipv4 if not address.startswith(("127.", "169.254."))]
    # Containers and VPNs usually take 172.* and 100.*.
    return sorted(addresses, key=lambda text: (not text.startswith("192.168."), not text.startswith("10.")))


def _command() -> str:
    """How to run this program again. After `scripts/serve` it is not on the PATH."""
    program = Path(sys.executable).with_name("chaguan")
    return (
        shlex.quote(str(program))
        if program.exists() and shutil.which("chaguan") != str(program)
        else "chaguan"
    )


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _qr_code(text: str) -> str:
    drawing = io.StringIO()
    segno.make(text, micro=False).terminal(drawing, border=2, compact=True)
    return drawing.getvalue().rstrip("\n")
