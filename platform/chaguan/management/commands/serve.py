import logging
import socket
import sys
import threading
from contextlib import suppress
from contextvars import Context
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connections
from django.utils import translation

from chaguan.asgi import application
from chaguan.management.language import operator_language
from chaguan.server import sessions
from chaguan.server.garbage import Collector
from chaguan.server.preparing import prepared
from chaguan.server.service import Service
from chaguan.server.welcome import show, welcome
from chaguan.tables import live

# How long a thread that is making a page may keep the event loop from Python's lock. The default is 5 ms.
SWITCH_SECONDS = 0.0005


class Command(BaseCommand):
    help = "Prepares whatever is missing, then serves pages, static files, the API and websockets."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
        parser.add_argument("--server", choices=["daphne", "uvicorn"], default="daphne")

    def handle(self, *args: Any, host: str, port: int, server: str, **options: Any) -> None:
        if not find_spec(server):
            raise CommandError(f"{server} is not installed. It comes with Chaguan's `fast` extra.")
        host, port = _free_address(host, port)
        logging.captureWarnings(True)
        _allow_many_sockets()
        sys.setswitchinterval(SWITCH_SECONDS)
        with prepared():
            sessions.sign_with_present_key()
            with translation.override(operator_language()):
                greeting = list(welcome(host, port))
            _keep_connections_by_thread()
            collector = Collector()

            async def started() -> None:
                await live.start()
                collector.start()
                show(greeting, self.stdout)

            runner = import_module(f"chaguan.server.under_{server}")
            service = Service(collector.counting(application), host, port, started, live.stop)
            # Starting leaves a variable for each URL resolver, which every request would copy twice.
            Context().run(runner.run, service)


def _keep_connections_by_thread() -> None:
    """Django would ask for every query whether it runs on an event loop, where none may."""
    connections.close_all()
    connections._connections = threading.local()  # type: ignore[attr-defined]


def _allow_many_sockets() -> None:
    """The usual limit of 1,024 open files would be a limit on players."""
    with suppress(ImportError, OSError, ValueError):
        import resource  # not on Windows

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (10_240 if most == resource.RLIM_INFINITY else most, most))


def _free_address(host: str, port: int) -> tuple[str, int]:
    """Try the address, so that a bad one is refused before any work is done, and in plain words."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host.strip("[]"), port), family=family) as trial:
            found_host, found_port, *_ = trial.getsockname()
    except (OSError, OverflowError, TypeError) as error:
        raise CommandError(
            f"Cannot listen on {host}:{port}: {error}. Try another --host or --port."
        ) from None
    return found_host, found_port
