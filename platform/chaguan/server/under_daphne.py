"""Running under daphne, with what it lacks: a limit on bodies, care for slow readers, and a gentle stop."""

import asyncio
import time
from functools import partial
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import defer
from twisted.web.http import RESPONSES

from chaguan.server.handler import too_large
from chaguan.server.service import BACKLOG, FRAME_BYTES, GRACE_SECONDS, Message, Scope, Service
from chaguan.server.static_files import Reply, static_files
from chaguan.tables.live.client import SEND_NOW
from chaguan.tables.live.frames import short_text

SERVICE_RESTART = 1012  # the websocket close code
UNSENT_BYTES = 256 * 1024  # the most that is kept for one client, beyond the kernel's buffers
_TIMEOUT_CHECK_SECONDS = 2
_PINGS_AT_ONCE = 25
_OPEN = WebSocketProtocol.STATE_OPEN
_TASK = "application_instance"  # among what daphne keeps of a connection


def _is_behind(transport: Any) -> bool:
    """Twisted keeps whatever is written, without limit, and has no public way to ask how much that is."""
    return bool(len(transport.dataBuffer) - transport.offset + transport._tempDataLen > UNSENT_BYTES)


def _has_sent_all(transport: Any) -> bool:
    return not (transport.dataBuffer or transport._tempDataLen)


class _Socket(WebSocketProtocol):  # type: ignore[misc]
    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        """Autobahn reads all but the plainest frames, and any that must stop its wait for a pong."""
        is_between_messages = self.state == _OPEN and not (
            self.data or self.current_frame or self.inside_message
        )
        if is_between_messages and not self.autoPingTimeoutCall and (payload := short_text(data)):
            self.onMessage(payload, False)
        else:
            super().dataReceived(data)

    def sendData(self, *args: Any, **kwargs: Any) -> None:  # noqa: N802
        if _is_behind(self.transport):
            self.dropConnection(abort=True)
        else:
            super().sendData(*args, **kwargs)

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        super().connectionLost(reason)
        # Its result is this socket, which only a full garbage collection could then free.
        self.is_closed.addCallback(lambda _: None)

    def _send_now(self, frames: bytes) -> bool:
        """Twisted would first ask the event loop whether it may write, which costs more than writing."""
        transport = self.transport
        if self.state != _OPEN or not _has_sent_all(transport):
            return False
        try:
            written = transport.socket.send(frames)
        except OSError:  # no room, or the peer has gone: Twisted deals with both
            return False
        if written < len(frames):
            transport.write(frames[written:])
        return True


class _Request(WebRequest):  # type: ignore[misc]
    """Twisted stores a whole body before the application hears of it, so the limit is kept here too."""

    channel: Any
    received = 0
    refused = False
    _start: Message | None = None  # of the reply, until it is known whether its body comes in one piece

    def __init__(self, channel: Any, queued: object) -> None:
        super().__init__(channel, queued, parsePOSTFormSubmission=False)  # Django reads the form

    def parseCookies(self) -> None:  # noqa: N802
        """Django reads them."""

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(length)
        self._refuse_above_limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self.received += len(data)
        self._refuse_above_limit(self.received)
        if not self.refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self.refused:
            self.channel.loseConnection()  # only now: a client that is still sending would not see the reply
        elif not (self.method == b"GET" and self._send_static_file()):
            super().process()
            if self.transport is None:  # a websocket has taken it
                self.channel = None  # so that no cycle outlives the socket

    def handle_reply(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self._start = message
            return
        start, self._start = self._start, None
        if start:
            reply = Reply(start["status"], start["headers"], message.get("body", b""))
            is_whole = (b"Content-Length", b"%d" % len(reply.body)) in reply.headers
            if is_whole and not message.get("more_body") and self._can_send_now():
                self._send_now(reply)
                return
            super().handle_reply(start)
        super().handle_reply(message)

    def handle_exception(self, error: BaseException) -> None:
        if not self._response_started:  # else daphne raises, and never again clears up any connection
            super().handle_exception(error)

    def drop_if_unfinished(self, _: object) -> None:
        """A download that failed or stalled. Without this its client would wait for the rest for ever."""
        if (self._start or self._response_started) and not self.finished and self.channel:
            self.transport.abortConnection()

    def _send_static_file(self) -> bool:
        """Without the way through ASGI, which costs daphne as much again."""
        path = self.path.decode("latin-1")
        if reply := self._can_send_now() and static_files.ready_reply(path, self.getHeader):
            self._send_now(reply)
            del self.server.connections[self]  # there is no task for daphne to clear up
        return bool(reply)

    def _can_send_now(self) -> bool:
        is_usual = not self.finished and self.channel and self.channel.persistent and self.method != b"HEAD"
        return bool(is_usual and self.transport and _has_sent_all(self.transport))

    def _send_now(self, reply: Reply) -> None:
        """Twisted would check each header again, and ask the event loop whether it may write."""
        status = b"HTTP/1.1 %d %b" % (reply.status, RESPONSES.get(reply.status, b""))
        whole = b"\r\n".join([status, *map(b": ".join, reply.headers), b"", reply.body])
        written = self.transport.writeSomeData(whole)
        if isinstance(written, int) and written < len(whole):  # an error means that the peer has gone
            self.transport.write(whole[written:])
        self.startedWriting = self._response_started = True
        self.finish()

    def _refuse_above_limit(self, length: int) -> None:
        if length > settings.REQUEST_BODY_BYTES and not self.refused:
            self.refused = True
            body, kind = too_large(self.getHeader)
            head = f"HTTP/1.1 413 Content Too Large\r\nContent-Type: {kind}\r\nConnection: close\r\n"
            self.channel.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)


class _Factory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:  # noqa: N802
        channel = super().buildProtocol(address)
        channel.requestFactory = _Request
        return channel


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
            ready_callable=lambda: asyncio.get_event_loop().call_soon(self._start),
        )
        self.service = service
        self.ports: list[Any] = []

    def listen_success(self, port: Any) -> None:
        port.factory = _Factory(self)
        self.ws_factory.protocol = _Socket
        # A close says why, or it looks like a network fault. Left out, allowNullOrigin is reset.
        self.ws_factory.setProtocolOptions(failByDrop=False, allowNullOrigin=True)
        self.ports.append(port)

    def create_application(self, protocol: Any, scope: Scope) -> Any:
        scope["root_path"] = ""  # daphne takes it from a header, which would let a caller rewrite our links
        if isinstance(protocol, _Socket):
            scope["extensions"] = {SEND_NOW: {"send": protocol._send_now}}
        inbox = super().create_application(protocol, scope)
        if isinstance(protocol, _Request):
            self.connections[protocol][_TASK].add_done_callback(protocol.drop_if_unfinished)
        return inbox

    def protocol_disconnected(self, protocol: Any) -> None:
        """Daphne frees all of a second's closed sockets in one go. Here each is freed as it ends."""
        if protocol in self.connections:
            super().protocol_disconnected(protocol)
            if isinstance(protocol, _Socket) and (task := self.connections[protocol].get(_TASK)):
                task.add_done_callback(partial(self._forget, protocol))

    def timeout_checker(self) -> None:
        """Spread out, since players who came back together after a restart are due a ping together."""
        loop, protocols = asyncio.get_event_loop(), list(self.connections)
        for start in range(0, len(protocols), _PINGS_AT_ONCE):
            delay = _TIMEOUT_CHECK_SECONDS * start / len(protocols)
            loop.call_later(delay, self._check_timeouts, protocols[start : start + _PINGS_AT_ONCE])
        loop.call_later(_TIMEOUT_CHECK_SECONDS, self.timeout_checker)

    async def handle_reply(self, protocol: Any, message: Message) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            while protocol.channel and _is_behind(protocol.transport):  # noqa: ASYNC110 - no event tells
                await asyncio.sleep(0.05)

    def kill_all_applications(self) -> Any:
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._wind_down()))

    def _forget(self, protocol: Any, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and not task.exception():  # else daphne has it to report
            self.connections.pop(protocol, None)

    def _check_timeouts(self, protocols: list[Any]) -> None:
        for protocol in protocols:
            if protocol in self.connections:
                protocol.check_timeouts()

    def _start(self) -> None:
        self.starting = asyncio.ensure_future(self.service.started())
        self.starting.add_done_callback(lambda task: task.exception() and self.stop())

    async def _wind_down(self) -> None:
        for port in self.ports:
            port.stopListening()
        await self.service.stopping()
        for connection in list(self.connections):
            if isinstance(connection, WebSocketProtocol) and connection.state == connection.STATE_OPEN:
                connection.sendCloseFrame(code=SERVICE_RESTART)
        deadline = time.monotonic() + GRACE_SECONDS
        while self._running() and time.monotonic() < deadline:
            await asyncio.wait(self._running(), timeout=0.1)
        for task in self._running():
            task.cancel()
        await asyncio.sleep(0.05)  # for the last replies to be written

    def _running(self) -> list[asyncio.Task[None]]:
        tasks = (details.get(_TASK) for details in self.connections.values())
        return [task for task in tasks if task and not task.done()]


def run(service: Service) -> None:
    server = Daphne(service)
    server.run()
    if not server.ports:
        raise SystemExit(1)  # daphne has logged why
    server.starting.result()
