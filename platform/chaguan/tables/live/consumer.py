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
from chaguan.tables.live.client import Client, too_fast
from chaguan.tables.live.hub import Hub, start
from chaguan.tables.live.table import LiveTable, failed, unavailable
from games.refusals import N_, Malformed, Refusal

_PATH = re.compile(r"/ws/tables/([^/]+)/")
_LONGEST_DETAIL = 200


class TableConsumer(AsyncConsumer):
    hub: Hub
    client: Client
    table: LiveTable | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task, and visits the database thread, for every message.
        await receive()
        request, path = credentials.handshake(scope), _PATH.fullmatch(scope["path"])
        if path is None or not credentials.comes_from_here(request):
            await send({"type": "websocket.close"})
            return
        self.hub, self.client = await start(), Client(get_language_from_request(request))
        try:
            await self._join(request, path[1])
            del request
            await send({"type": "websocket.accept"})
            await self._converse(receive, send)
        finally:
            self.hub.forget(self.client)
            if self.table:
                self.table.release(self.client)

    async def _join(self, request: HttpRequest, table_id: str) -> None:
        try:
            if self.hub.is_stopping:
                raise unavailable()
            self.client.credentials = await self.hub.background.run(credentials.sign_in, request)
            self.hub.enrol(self.client)
            self.table = await self.hub.table(table_id)
            await self.table.admit(self.client)
        except Exception as error:
            self.client.dismiss(_as_refusal(error, table_id))

    async def _converse(self, receive: Any, send: Any) -> None:
        client = self.client
        delivery = asyncio.create_task(client.deliver(send))
        try:
            while (frame := await receive())["type"] == "websocket.receive":
                if self.table and not client.is_closed and client.count_message():
                    await self._heed(self.table, frame.get("text") or frame.get("bytes") or "")
        finally:
            delivery.cancel()

    async def _heed(self, table: LiveTable, frame: str | bytes) -> None:
        try:
            if self.hub.is_stopping:
                raise unavailable()
            await answer(table, self.client, messages.decode(frame))
        except Exception as error:
            self.client.refuse(_as_refusal(error, table.state.id))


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
