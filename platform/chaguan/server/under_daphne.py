"""Running under daphne."""

import asyncio
import time
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server  # before anything of Twisted's, since it installs the reactor
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import defer, reactor

from chaguan.server.service import BACKLOG, FRAME_BYTES, GRACE_SECONDS, Service

SERVICE_RESTART = 1012


class Daphne(Server):  # type: ignore[misc]
    def __init__(self, service: Service) -> None:
        [endpoint] = build_endpoint_description_strings(service.host, service.port)
        super().__init__(
            service.application,
            [f"{endpoint}:backlog={BACKLOG}"],
            ping_interval=settings.SOCKET_PING_SECONDS,
            ping_timeout=settings.SOCKET_PING_SECONDS,
            websocket_timeout=-1,
            websocket_handshake_timeout=20,
            websocket_max_message_size=FRAME_BYTES,
            websocket_max_frame_size=FRAME_BYTES,
            ready_callable=lambda: reactor.callLater(0, self._start),
        )
        self.service = service
        self.ports: list[Any] = []

    def listen_success(self, port: Any) -> None:
        self.ports.append(port)

    def _start(self) -> None:
        self.starting = asyncio.ensure_future(self.service.started())
        self.starting.add_done_callback(lambda task: task.exception() and self.stop())

    def kill_all_applications(self) -> Any:
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._wind_down()))

    async def _wind_down(self) -> None:
        for port in self.ports:
            port.stopListening()
        await self.service.stopping()
        for connection in list(self.connections):
            if isinstance(connection, WebSocketProtocol) and connection.state == connection.STATE_OPEN:
                connection.sendCloseFrame(code=SERVICE_RESTART)
        deadline = time.monotonic() + GRACE_SECONDS
        while self._running() and time.monotonic() < deadline:  # noqa: ASYNC110 - there is no event to await
            await asyncio.sleep(0.05)
        for task in self._running():
            task.cancel()

    def _running(self) -> list[asyncio.Task[None]]:
        tasks = (details.get("application_instance") for details in self.connections.values())
        return [task for task in tasks if task and not task.done()]


def run(service: Service) -> None:
    server = Daphne(service)
    server.run()
    if not server.ports:
        raise SystemExit(1)  # daphne has logged why
    server.starting.result()
