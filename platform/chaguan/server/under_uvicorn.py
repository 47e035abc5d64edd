"""Running under uvicorn, which comes with the `fast` extra."""

import asyncio
import signal
import socket
from collections.abc import Generator
from contextlib import suppress
from types import FrameType
from typing import cast

import uvicorn
from django.conf import settings
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.streams import StreamReader

from chaguan.server.service import BACKLOG, FRAME_BYTES, GRACE_SECONDS, Service
from chaguan.tables.live.client import SEND_NOW
from chaguan.tables.live.frames import short_text

UNREAD_BYTES = 256 * 1024  # the most that is kept from one client
MESSAGE_OVERHEAD = 256  # bytes, so that empty messages count too


class _Reader(StreamReader):
    is_between_frames = False

    def at_eof(self) -> Generator[None, None, bool]:
        """The parser waits here for the first byte of each frame."""
        self.is_between_frames = True
        has_ended = yield from super().at_eof()
        self.is_between_frames = False
        return has_ended


class _Socket(WebSocketsSansIOProtocol):
    unread = 0  # bytes, since the application last caught up
    heard_at = 0.0  # when its last message came

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._reader = cast(_Reader, self.conn.reader)
        self._reader.__class__ = _Reader  # too late for a new one: the parser already waits on this

    def data_received(self, data: bytes) -> None:
        """The library reads all but the plainest frames."""
        is_between_messages = self._reader.is_between_frames and not self.frames
        if is_between_messages and (payload := short_text(data)):
            self.curr_msg_data_type, self.frames = "text", [payload]
            self.send_receive_event_to_app()
        else:
            super().data_received(data)

    def send_receive_event_to_app(self) -> None:
        """Keep reading while the application is busy, up to a limit.

        Uvicorn would stop at the first message. With a move waiting on the database it would then miss the
        answers to its own pings, and close a healthy socket.
        """
        self.heard_at = self.loop.time()
        size = MESSAGE_OVERHEAD + sum(map(len, self.frames))
        self.unread = size if self.queue.empty() else self.unread + size
        if self.read_paused or self.unread > UNREAD_BYTES:
            super().send_receive_event_to_app()
        else:
            self.read_paused = True  # so that it sees no need to pause
            super().send_receive_event_to_app()
            self.read_paused = False

    def send_keepalive_ping(self) -> None:
        """Not to a peer that has just spoken, unless it has stopped reading."""
        wait = self.heard_at + settings.SOCKET_PING_SECONDS - self.loop.time()
        if wait > 0 and not self.transport.get_write_buffer_size():
            self.ping_timer = self.loop.call_later(wait, self.send_keepalive_ping)
        else:
            super().send_keepalive_ping()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()  # a close waits until all is sent, so for ever if the peer does not read

    async def run_asgi(self) -> None:
        self.scope["extensions"][SEND_NOW] = {"send": self._send_now}
        await super().run_asgi()
        del self.scope  # which refers back to this

    def _send_now(self, frames: bytes) -> bool:
        if self.close_sent or self.transport.is_closing() or not self.writable.is_set():
            return False
        self.transport.write(frames)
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
        self._must_stop = asyncio.Event()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        await self.service.started()

    async def main_loop(self) -> None:
        """Uvicorn would wake ten times a second, to see whether it must stop."""
        while not await self.on_tick(0):  # which renews the Date header
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await self._must_stop.wait()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        asyncio.get_running_loop().call_soon_threadsafe(self._must_stop.set)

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
