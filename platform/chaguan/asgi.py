"""The whole site as one ASGI application."""

import os
from importlib import import_module
from importlib.util import find_spec

from django.core.asgi import get_asgi_application

from chaguan.server.service import Receive, Scope, Send

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chaguan.settings")
_http = get_asgi_application()
live = import_module("chaguan.tables.live") if find_spec("chaguan.tables.live") else None


async def start() -> None:
    if live:
        await live.start()


async def stop() -> None:
    if live:
        await live.stop()


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    await start()
    if scope["type"] == "websocket" and live:
        await live.websocket_application(scope, receive, send)
    else:
        await _http(scope, receive, send)
