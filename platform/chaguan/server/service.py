"""The shapes of ASGI, and what a web server needs to know to run the site."""

from collections.abc import Awaitable, Callable, MutableMapping
from dataclasses import dataclass
from typing import Any

Scope = MutableMapping[str, Any]
Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

BACKLOG = 2048  # after a restart, every player reconnects at once
FRAME_BYTES = 64 * 1024
GRACE_SECONDS = 5  # for requests to finish when the process is told to stop


@dataclass(frozen=True)
class Service:
    application: Application
    host: str
    port: int
    started: Callable[[], Awaitable[None]]  # awaited once the port is open
    stopping: Callable[[], Awaitable[None]]  # awaited before any socket is closed
