"""Running under uvicorn, which comes with the `fast` extra."""

import signal
import socket

import uvicorn
from django.conf import settings
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from chaguan.server.frames import text_frame
from chaguan.server.service import BACKLOG, FRAME_BYTES, GRACE_SECONDS, Service
from chaguan.tables.live.client import SEND_NOW

UNREAD_BYTES = 256 * 1024  # the most that is kept from one client
MESSAGE_OVERHEAD = 256  # bytes, so that empty messages count too


class _Socket(WebSocketsSansIOProtocol):
    unread = 0  # bytes, since the application last caught up

    def send_receive_event_to_app(self) -> None:
        """Keep reading while the application is busy, up to a limit.

        Uvicorn would stop at the first message. With a move waiting on the database it would then miss the
        answers to its own pings, and close a healthy socket.
        """
        size = MESSAGE_OVERHEAD + sum(map(len, self.frames))
        self.unread = size if self.queue.empty() else self.unread + size
        if self.read_paused or self.unread > UNREAD_BYTES:
            super().send_receive_event_to_app()
        else:
            self.read_paused = True  # so that it sees no need to pause
            super().send_receive_event_to_app()
            self.read_paused = False

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()  # a close waits until all is sent, so for ever if the peer does not read

    async def run_asgi(self) -> None:
        self.scope["extensions"][SEND_NOW] = {"send": self._send_now}
        await super().run_asgi()
        del self.scope  # which refers back to this

    def _send_now(self, text: bytes) -> bool:
        if self.close_sent or self.transport.is_closing() or not self.writable.is_set():
            return False
        self.transport.write(text_frame(text))
        return True


class Uvicorn(uvicorn.Server):
    def __init__(self, service: Service) -> None:
        config = uvicorn.Config(
            service.application,
            host=service.host,
            port=service.port,
            backlog=BACKLOG,
            interface="asgi3",
            lifespan="off",  # its shutdown event comes only after the sockets are closed
            ws=_Socket,
            ws_ping_interval=settings.SOCKET_PING_SECONDS,
            ws_ping_timeout=settings.SOCKET_PING_SECONDS,
            ws_max_size=FRAME_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=GRACE_SECONDS,
            proxy_headers=False,
            log_config=None,
            access_log=False,
        )
        super().__init__(config)
        self.service = service

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        await self.service.started()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for listener in self.servers:
            listener.close()
        await self.service.stopping()
        await super().shutdown(sockets)


def run(service: Service) -> None:
    # After a clean stop uvicorn raises the signal again, for these handlers; we would rather exit with 0.
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, lambda *_: None)
    Uvicorn(service).run()
