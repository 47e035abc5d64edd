"""One open socket: whose it is, what waits to be sent to it, and how fast it may talk."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgspec
from django.conf import settings
from django.utils import translation

from accounts import blocks
from chaguan.tables.live import messages
from chaguan.tables.live.credentials import Credentials
from chaguan.tables.live.frames import text_frame
from chaguan.tables.rules.policy import Role
from chaguan.tables.storage import chat
from chaguan.tables.wording import explain
from games.refusals import N_, Refusal

MESSAGES_A_SECOND = 20
BURST = 60
LONGEST_BACKLOG = 200  # frames that a client has not read

CLOSE_CODES = {
    "not_signed_in": 4401,
    "no_watching": 4403,
    "no_such_table": 4404,
    "no_such_feed": 4404,
    "rate_limited": 4429,
}
TRY_AGAIN = 4503
_NOBODY: frozenset[int] = frozenset()

Send = Callable[[dict[str, Any]], Awaitable[None]]
# An ASGI extension of `serve`: its "send" writes whole frames at once, or says that it cannot.
SEND_NOW = "chaguan.send_now"
SendNow = Callable[[bytes], bool]


class Client:
    """Sending never waits, so a client that has stopped reading holds up nobody."""

    __slots__ = (
        "_allowance",
        "_backlog",
        "_held_chat",
        "_mute",
        "_send_now",
        "_spoke_at",
        "_wake",
        "blocked",
        "credentials",
        "is_closed",
        "language",
        "role",
    )

    def __init__(self, language: str, send_now: SendNow | None = None) -> None:
        self.language = language
        self.credentials = Credentials(player_id=0, may_play=False)  # until signed in
        self.role: Role | None = None  # with the table's organiser
        self.blocked = _NOBODY  # the players whose words it is not sent
        self.is_closed = False
        self._held_chat: list[chat.Line] | None = []  # until the history has been sent
        self._mute: object = None  # the one that it was told of
        self._backlog: deque[dict[str, Any]] = deque()
        self._wake: asyncio.Future[None] | None = None  # pending while all has been delivered
        self._send_now = send_now
        self._allowance: float = BURST
        self._spoke_at = time.monotonic()

    @property
    def player(self) -> int | None:
        """Whose seat this socket may see and play."""
        return self.credentials.player_id if self.credentials.may_play else None

    def write_frames(self, frames: bytes) -> bool:
        """Straight to the socket. False if they must wait their turn, and so were not sent."""
        is_idle = self._wake and not self._wake.done() and not self.is_closed
        return self._send_now(frames) if is_idle and self._send_now else False

    def send_json(self, message: bytes) -> None:
        if self.write_frames(text_frame(message)):
            return
        if len(self._backlog) < LONGEST_BACKLOG:
            self._queue({"type": "websocket.send", "text": message.decode()})
        else:
            self._backlog.clear()
            self.close(TRY_AGAIN)

    def send(self, kind: str, **fields: Any) -> None:
        self.send_json(msgspec.json.encode({"type": kind, **fields}))

    def send_chat(self, line: chat.Line) -> None:
        if self._held_chat is None:
            self.send("chat", **self._translated(line))
        else:
            self._held_chat.append(line)

    def send_chat_history(self, lines: list[chat.Line]) -> None:
        """Then whatever was said while it was being read, so that each line comes once."""
        held, self._held_chat = self._held_chat or [], None
        if lines:
            self.send("chat_history", lines=[{"type": "chat", **self._translated(line)} for line in lines])
        for line in held:
            if line not in lines:
                self.send_chat(line)

    def tell_mute(self, mute: Refusal | None) -> None:
        if mute and mute.details != self._mute:
            self.send("muted", message=self.describe(mute)["message"])
        self._mute = mute and mute.details

    def refuse(self, refusal: Refusal, request_id: Any = msgspec.UNSET) -> None:
        echo = {} if request_id is msgspec.UNSET else {"id": request_id}
        self.send("error", **self.describe(refusal), **echo)

    def describe(self, refusal: Refusal) -> dict[str, str]:
        with translation.override(self.language):
            return {"code": refusal.code, "message": explain(refusal)}

    def dismiss(self, refusal: Refusal) -> None:
        """Say why, and close."""
        self.refuse(refusal)
        self.close(CLOSE_CODES.get(refusal.code, TRY_AGAIN))

    def close(self, code: int) -> None:
        self._queue({"type": "websocket.close", "code": code})
        self.is_closed = True

    def count_message(self, frame: str | bytes) -> bool:
        """Whether to heed one more message. If not, the client has been told."""
        now = time.monotonic()
        self._allowance = min(BURST, self._allowance + (now - self._spoke_at) * MESSAGES_A_SECOND) - 1
        self._spoke_at = now
        if self._allowance >= 0 or not settings.RATE_LIMITS:
            return True
        self.refuse(too_fast(), messages.id_in(frame))
        if self._allowance <= -BURST:
            self.close(CLOSE_CODES["rate_limited"])
        return False

    def credit_move(self) -> None:
        """A legal move is never too fast, nor is the hint or preview that led to it."""
        self._allowance += 3

    async def deliver(self, send: Send) -> None:
        with suppress(Exception):  # each server has its own way to say that the peer has gone
            while True:
                while self._backlog:
                    await send(self._backlog.popleft())
                self._wake = asyncio.get_running_loop().create_future()
                await self._wake

    def _translated(self, line: chat.Line) -> chat.Line:
        with translation.override(self.language):
            return chat.translated(blocks.as_heard(line, self.blocked))

    def _queue(self, frame: dict[str, Any]) -> None:
        if not self.is_closed:
            self._backlog.append(frame)
            if self._wake and not self._wake.done():
                self._wake.set_result(None)


def too_fast() -> Refusal:
    return Refusal("rate_limited", N_("Too much at once. Wait a moment, then try again."))
