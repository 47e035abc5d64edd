"""The websocket of a table: /ws/tables/{id}/."""

import asyncio
import re
from typing import Any

from channels.consumer import AsyncConsumer
from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.utils.translation import get_language_from_request

from accounts.ratelimits import RateLimited
from chaguan.tables.faults import log_fault
from chaguan.tables.live import credentials, messages
from chaguan.tables.live.answers import answer
from chaguan.tables.live.client import BURST, SEND_NOW, Client, too_fast
from chaguan.tables.live.hub import Hub, start
from chaguan.tables.live.table import LiveTable, failed, unavailable
from chaguan.tables.storage import chat
from games.refusals import N_, Malformed, Refusal

_PATH = re.compile(r"/ws/tables/([^/]+)/")
_LONGEST_DETAIL = 200


class TableConsumer(AsyncConsumer):
    hub: Hub
    client: Client
    table: LiveTable | None = None

    def __init__(self) -> None:
        self._hint_turn = asyncio.Lock()  # so that each is for the position as it stands by then
        self._hints_asked = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task, and visits the database thread, for every message.
        await receive()
        request, path = credentials.handshake(scope), _PATH.fullmatch(scope["path"])
        if path is None or not credentials.comes_from_here(request):
            await send({"type": "websocket.close"})
            return
        send_now = scope.get("extensions", {}).get(SEND_NOW, {}).get("send")
        self.hub, self.client = await start(), Client(get_language_from_request(request), send_now)
        try:
            await self._join(request, path[1])
            del request
            await send({"type": "websocket.accept"})
            await self._converse(receive, send)
        finally:
            self.hub.sockets.remove(self.client)
            if self.table:
                self.table.release(self.client)

    async def _join(self, request: HttpRequest, table_id: str) -> None:
        hub, client = self.hub, self.client
        try:
            if hub.is_stopping:
                raise unavailable()
            client.credentials = await hub.services.background.run(credentials.sign_in, request)
            hub.sockets.add(client)
            self.table = await hub.tables.get(table_id)
            await hub.sockets.place(client, self.table)
            await self.table.admit(client)
            client.send_chat_history(await hub.services.background.run(chat.history, table_id))
            hub.bulletin.greet(client)
        except Exception as error:
            client.dismiss(_as_refusal(error, table_id))

    async def _converse(self, receive: Any, send: Any) -> None:
        delivery = asyncio.create_task(self.client.deliver(send))
        try:
            # A task of its own, or each message would resume every caller from the web server down.
            await asyncio.create_task(self._listen(receive))
        finally:
            delivery.cancel()

    async def _listen(self, receive: Any) -> None:
        hub, table, client = self.hub, self.table, self.client
        while (event := await receive())["type"] == "websocket.receive":
            frame = event.get("text") or event.get("bytes") or ""
            if not table or client.is_closed or not client.count_message(frame):
                continue
            try:
                if hub.is_stopping:
                    raise unavailable()
                message = messages.decode(frame)
                if isinstance(message, messages.Hint):
                    self._start_hint(table, message)
                else:
                    await answer(hub, table, client, message)
            except Exception as error:
                client.refuse(_as_refusal(error, table.state.id), messages.id_in(frame))

    def _start_hint(self, table: LiveTable, message: messages.Hint) -> None:
        """A bot may think for seconds, and the socket's other messages do not wait for it."""

        async def answer_in_turn() -> None:
            async with self._hint_turn:
                try:
                    if self.client in table.clients:
                        await answer(self.hub, table, self.client, message)
                except Exception as error:
                    self.client.refuse(_as_refusal(error, table.state.id), message.id)
            self._hints_asked -= 1

        if self._hints_asked >= BURST:
            raise too_fast()
        self._hints_asked += 1
        self.hub.services.spawn(answer_in_turn())


def _as_refusal(error: Exception, table_id: str) -> Refusal:
    match error:
        case Refusal():
            return error
        case Malformed():
            detail = str(error)[:_LONGEST_DETAIL]
            return Refusal("malformed", N_("That message was not understood: %(detail)s"), detail=detail)
        case RateLimited():
            return too_fast()
    log_fault("A message could not be answered", table_id, error)
    return unavailable() if isinstance(error, DatabaseError) else failed()
