"""One table in this process: its cached state, its sockets, and the path of every change."""

import asyncio
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from django.db import Error as DatabaseError
from msgspec.structs import replace

from chaguan.tables.faults import log_fault
from chaguan.tables.live import metrics
from chaguan.tables.live.attendant import STALL_SECONDS, Attendant
from chaguan.tables.live.client import Client
from chaguan.tables.rules.draft import Command, Draft
from chaguan.tables.rules.presenting import Presenter
from chaguan.tables.rules.state import TableState
from chaguan.tables.storage import log
from games.refusals import N_, Malformed, Refusal

if TYPE_CHECKING:
    from chaguan.tables.live.hub import Hub


class LiveTable:
    def __init__(self, hub: "Hub", state: TableState) -> None:
        self.hub = hub
        self.state = state  # only ever a committed one
        self.clients: list[Client] = []
        self.used_at = time.time()
        self.attendant = Attendant(self)
        self._presenter = Presenter()
        self._turn = asyncio.Lock()

    async def admit(self, client: Client) -> None:
        """Log the player's arrival, then send the state, once."""
        await self.refresh()
        self.clients.append(client)
        seq = self.state.seq
        with suppress(Refusal):  # an arrival that cannot be saved now is saved later
            await self.attendant.take_roll()
        if self.state.seq == seq:
            self._show(self.state, [client])
        self.attendant.plan()

    def release(self, client: Client) -> None:
        if client in self.clients:
            self.clients.remove(client)
            self.used_at = time.time()
            self.attendant.plan()

    async def submit(self, command: Command) -> None:
        """Validate, append, commit, push. Raises a Refusal or Malformed, having changed nothing."""
        async with self._turn:
            try:
                await self._apply(command)
            except (Refusal, Malformed):
                raise
            except (DatabaseError, log.Conflict) as error:
                raise self._unsaved(error) from None
            except Exception as error:
                self.void_hand(error)
                raise failed() from None

    async def refresh(self, seq: int | None = None) -> None:
        """Catch up with what others have written, unless the cache has already reached `seq`."""
        async with self._turn:
            if seq is None or seq > self.state.seq:
                with suppress(DatabaseError):  # the sweeper will try again
                    await self._catch_up()

    def void_hand(self, fault: Exception) -> None:
        log_fault("An engine or bot failed", self.state.id, fault)
        self.attendant.give_up()

    async def _apply(self, command: Command) -> None:
        while True:
            draft = Draft(self.state)
            try:
                command(draft)
                if draft.events:
                    self._advance(await self.hub.writer.write(draft), is_own=True)
                    if self.used_at - draft.now > STALL_SECONDS:
                        self.attendant.excuse()
                    return
            except (Refusal, log.Conflict):
                # The cache may be behind the log, and then the answer may be another.
                if not await self._catch_up():
                    raise
            else:
                if not await self._catch_up():
                    return

    async def _catch_up(self) -> bool:
        state = await self.hub.reader.run(log.catch_up, self.state)
        if state is self.state:
            return False
        self._advance(state, is_own=False)
        return True

    def _advance(self, state: TableState, *, is_own: bool) -> None:
        before, self.state, self.used_at = self.state, state, time.time()
        self._show(state, self.clients)
        if is_own:
            self.hub.announce(before, state)
        self.attendant.notice(before, is_own=is_own)

    def _show(self, state: TableState, clients: list[Client]) -> None:
        try:
            for client in clients:
                client.send_text(self._presenter.message(state, client.player))
        except Exception as error:
            self.void_hand(error)
            if not state.live_hand:
                for client in clients:
                    client.send_text(self._presenter.message(replace(state, hand=None), client.player))

    def _unsaved(self, error: Exception) -> Refusal:
        log_fault("The database refused a change", self.state.id, error)
        metrics.FAILED_WRITES.inc()
        self.attendant.excuse()
        return unavailable()


def unavailable() -> Refusal:
    return Refusal("unavailable", N_("That could not be saved. Please try again."))


def failed() -> Refusal:
    return Refusal("failed", N_("Something went wrong on our side."))
