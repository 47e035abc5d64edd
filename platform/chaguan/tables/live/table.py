"""One table in this process: its cached state, its sockets, and the path of every change."""

import asyncio
from contextlib import suppress

from django.db import Error as DatabaseError
from msgspec.structs import replace

from chaguan.tables.faults import log_fault
from chaguan.tables.live import crowd, metrics
from chaguan.tables.live.chore_runner import STALL_SECONDS, ChoreRunner
from chaguan.tables.live.client import Client
from chaguan.tables.live.presence import Presence
from chaguan.tables.live.services import Services
from chaguan.tables.rules import access
from chaguan.tables.rules.draft import Command, Draft
from chaguan.tables.rules.engine import EngineFault
from chaguan.tables.rules.presenting import Presenter, without_hand
from chaguan.tables.rules.state import TableState
from chaguan.tables.storage import log
from games.refusals import N_, Malformed, Refusal


class LiveTable:
    def __init__(self, services: Services, state: TableState) -> None:
        self.state = state  # only ever a committed one
        self.clients: list[Client] = []
        self.used_at = services.clock.now()
        self.presence = Presence(services.heartbeat, self._connected)
        self.chores = ChoreRunner(self, self.presence, services)
        self._services = services
        self._presenter = Presenter()
        self._crowd: crowd.Crowd | None = None
        self._turn = asyncio.Lock()

    async def admit(self, client: Client) -> None:
        """Log the player's arrival, then send the state, once."""
        await self.refresh()
        access.check_watching(self.state, client.credentials.player_id, client.role)
        self._end_crowd()
        self.clients.append(client)
        seq = self.state.seq
        if self.presence.is_behind(self.state):
            with suppress(Refusal):  # an arrival that cannot be saved now is saved later
                await self.submit(self.presence.correct)
        if self.state.seq == seq:
            self.show([client])
        self.chores.plan()

    def release(self, client: Client) -> None:
        if client in self.clients:
            self._end_crowd()
            self.clients.remove(client)
            self.used_at = self._services.clock.now()
            self.chores.plan()

    async def submit(self, command: Command) -> None:
        """Validate, append, commit, push. Raises a Refusal or Malformed, having changed nothing."""
        async with self._turn:
            try:
                await self._apply(command)
            except (Refusal, Malformed):
                raise
            except EngineFault as fault:
                self.chores.void_hand(fault)
                raise failed() from None
            except Exception as error:
                is_database = isinstance(error, DatabaseError | log.Conflict)
                log_fault(
                    "The database refused a change" if is_database else "A change failed",
                    self.state.id,
                    error,
                )
                metrics.FAILED_WRITES.inc()
                self.chores.restart_clocks()
                raise (unavailable() if is_database else failed()) from None

    async def refresh(self, seq: int | None = None) -> None:
        """Catch up with what others have written, unless the cache has already reached `seq`."""
        async with self._turn:
            if seq is None or seq > self.state.seq:
                with suppress(DatabaseError):  # the sweeper will try again
                    await self._catch_up()

    def show(self, clients: list[Client]) -> None:
        self._end_crowd()
        self._show(clients)

    def dismiss_unwelcome(self) -> None:
        for client in self.clients:
            try:
                access.check_watching(self.state, client.credentials.player_id, client.role)
            except Refusal as refusal:
                client.dismiss(refusal)

    async def _apply(self, command: Command) -> None:
        while True:
            draft = Draft(self.state, self._services.clock.now())
            try:
                command(draft)
                if draft.events:
                    state = await self._services.writer.write(draft)
                    self._advance(state, is_own=True, is_plain_move=draft.is_plain_move)
                    if self.used_at - draft.now > STALL_SECONDS:
                        self.chores.restart_clocks()
                    return
            except (Refusal, log.Conflict):
                # The cache may be behind the log, and then the answer may be another.
                if not await self._catch_up():
                    raise
            else:
                if not await self._catch_up():
                    return

    async def _catch_up(self) -> bool:
        state = await self._services.reader.run(log.catch_up, self.state)
        if state is self.state:
            return False
        self._advance(state, is_own=False, is_plain_move=False)
        return True

    def _advance(self, state: TableState, *, is_own: bool, is_plain_move: bool) -> None:
        before, self.state, self.used_at = self.state, state, self._services.clock.now()
        self.chores.wrote_last = is_own
        if is_plain_move:
            self._show_move()
            self.chores.plan_next_chore()
        else:
            self._show_to_the_welcome(before)
            self.chores.plan()
        if is_own:
            self._announce(urgent=not is_plain_move)

    def _show(self, clients: list[Client]) -> None:
        state, now = self.state, self._services.clock.now()
        try:
            for client in clients:
                client.send_json(self._presenter.message(state, client.player, client.role, now))
            if self._crowd:
                self._crowd.send(self._presenter.for_spectators(state, now))
        except EngineFault as fault:
            self.chores.void_hand(fault)
            if not state.live_hand:
                for client in clients:
                    client.send_json(without_hand(state, client.player, client.role, now))

    def _show_move(self) -> None:
        if not self._crowd and len(self.clients) >= crowd.SMALLEST:
            spectators, others = list[Client](), list[Client]()
            for client in self.clients:
                is_spectator = self._presenter.is_spectator(self.state, client.player, client.role)
                (spectators if is_spectator else others).append(client)
            self._crowd = crowd.Crowd(self._services.clock, spectators, others)
        self._show(self._crowd.others if self._crowd else self.clients)

    def _end_crowd(self) -> None:
        """Before any change to who sees what, so that no state overtakes one that waits."""
        if self._crowd:
            self._crowd.flush()
            self._crowd = None

    def _show_to_the_welcome(self, before: TableState) -> None:
        """Someone who has just lost their seat, and with it the right to watch, sees that and no more."""
        self._end_crowd()
        hand, now = before.hand, self._services.clock.now()
        welcome = []
        for client in self.clients:
            if access.may_watch(self.state, client.credentials.player_id, client.role):
                welcome.append(client)
            elif before.seat_of(client.player) is not None:
                bare = replace(self.state, hand=hand and replace(hand, position=None))
                client.send_json(Presenter().message(bare, client.player, client.role, now))
        self.show(welcome)
        if len(welcome) < len(self.clients):
            self.dismiss_unwelcome()

    def _announce(self, *, urgent: bool) -> None:
        """Tell the other processes that the table has moved: at once, if a player there may be waiting."""
        if not self._services.relay.has_listeners:
            return
        state, here = self.state, ((), (self._services.heartbeat.worker,))
        urgent = urgent or any(each and each.present_on not in here for each in state.seats)
        self._services.relay.tell(["moved", state.id, state.seq], topic=state.id, urgent=urgent)

    def _connected(self) -> set[int | None]:
        return {client.player for client in self.clients}


def unavailable() -> Refusal:
    return Refusal("unavailable", N_("That could not be saved. Please try again."))


def failed() -> Refusal:
    return Refusal("failed", N_("Something went wrong on our side."))
