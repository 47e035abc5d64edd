"""What a table does by itself: it keeps the roll of who is present, runs the clocks and moves the bots."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from chaguan.tables import bot_pool
from chaguan.tables.live import metrics
from chaguan.tables.rules import commands
from chaguan.tables.rules.draft import Draft
from chaguan.tables.rules.events import Arrived, Event, Resumed, WentAway
from chaguan.tables.rules.schedule import Chore, next_chore
from chaguan.tables.rules.state import Hand, TableState
from games.actions import Action
from games.advice import Strength
from games.refusals import Malformed, Refusal

if TYPE_CHECKING:
    from chaguan.tables.live.table import LiveTable

# A process leaves a chore this long to the one whose turn it is, so that they seldom both do it.
GRACE_SECONDS = 1.5
RETRY_SECONDS = 0.5
# A commit or a timer that is this late has eaten into somebody's time.
STALL_SECONDS = 2
CATCH_UP_SECONDS = 0.25


class Attendant:
    def __init__(self, table: "LiveTable") -> None:
        self._table = table
        self._heartbeat = table.hub.heartbeat
        self._wrote_last = False
        self._interrupted_at = 0.0
        self._failed_stage: str | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._alarm = float("inf")
        self.is_working = False

    def notice(self, before: TableState, *, is_own: bool) -> None:
        self._wrote_last = is_own
        if before.seats is self._table.state.seats:
            self._set_alarm()  # an ordinary move: the roll has not changed
        else:
            self.plan()

    def plan(self) -> None:
        """Look at the table afresh, and arrange to do whatever it needs next."""
        if self._corrections(self._table.state):
            self._wake_at(0)
        else:
            self._set_alarm()

    def excuse(self) -> None:
        """The site has failed this table, or stalled, so its clocks must start again."""
        self._interrupted_at = time.time()
        self._wake_at(self._interrupted_at + RETRY_SECONDS)

    def give_up(self) -> None:
        """The engine or a bot has failed, so the hand must be voided or, between hands, the table closed."""
        self._failed_stage = _stage(self._table.state)
        self._wake_at(0)

    def retire(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._alarm = None, float("inf")

    async def take_roll(self) -> None:
        if self._corrections(self._table.state):
            await self._table.submit(self._correct)

    def _correct(self, draft: Draft) -> None:
        for event in self._corrections(draft.state):
            draft.add(event)

    def _corrections(self, state: TableState) -> list[Event]:
        """Where the log differs from what this process knows of sockets and outages."""
        heartbeat = self._heartbeat
        if state.closed or not heartbeat.is_healthy:
            return []
        here = {client.player for client in self._table.clients}
        events: list[Event] = []
        interrupted = state.resumed_at < max(heartbeat.healthy_since, self._interrupted_at)
        for seat, person in state.people():
            if (person.player in here) != (heartbeat.worker in person.present_on):
                events.append((Arrived if person.player in here else WentAway)(seat, heartbeat.worker))
            for worker in heartbeat.lapsed.intersection(person.present_on):
                events.append(WentAway(seat, worker))
                interrupted = True
        return [*events, Resumed()] if interrupted else events

    def _set_alarm(self) -> None:
        try:
            chore = next_chore(self._table.state)
        except Exception as error:
            self._table.void_hand(error)
        else:
            if chore:
                self._wake_at(self._start_of(chore))

    def _start_of(self, chore: Chore) -> float:
        if self._wrote_last or len(self._heartbeat.beats) == 1:
            return chore.due
        is_ours = chore.kind == "clock" and self._heartbeat.worker in self._hosts(self._table.state, chore)
        return chore.due if is_ours else chore.due + GRACE_SECONDS

    def _wake_at(self, moment: float) -> None:
        # Only ever brought forward: ringing early costs less than resetting it for every move.
        if moment < self._alarm and not self.is_working and not self._table.hub.is_stopping:
            self.retire()
            self._alarm = max(moment, now := time.time())
            self._timer = asyncio.get_running_loop().call_later(moment - now, self._ring)

    def _ring(self) -> None:
        self.is_working = True
        if time.time() - self._alarm > STALL_SECONDS:
            self.excuse()  # a move that was sent in time may still be unread
        self.retire()
        self._table.hub.spawn(self._work())

    async def _work(self) -> None:
        try:
            while await self._do_next():
                pass
        except (Refusal, Malformed):
            await asyncio.sleep(RETRY_SECONDS)
        except Exception as error:
            self._table.void_hand(error)
            await asyncio.sleep(RETRY_SECONDS)
        self.is_working = False
        if self._has_failed(self._table.state):
            self._wake_at(0)
        else:
            self.plan()

    async def _do_next(self) -> bool:
        """Do one thing that is due, and say whether there was one."""
        table = self._table
        if self._has_failed(table.state):
            await table.submit(self._void)
            metrics.VOIDED_HANDS.inc()
            return True
        await self.take_roll()
        chore = next_chore(table.state)
        if chore is None or self._start_of(chore) > time.time():
            return False
        if chore.kind == "bot":
            await self._move_bot(table.state, chore.seat)
        elif self._is_fair(table.state, chore):
            if chore.kind == "clock":
                # Timers run before sockets are read, so after a hitch a move sent in time may be waiting.
                await asyncio.sleep(min(time.time() - chore.due, CATCH_UP_SECONDS))
            await table.submit(partial(self._do_chore, chore=chore))
        else:
            await asyncio.sleep(RETRY_SECONDS)
        return True

    def _has_failed(self, state: TableState) -> bool:
        return not state.closed and _stage(state) == self._failed_stage

    def _void(self, draft: Draft) -> None:
        if not self._has_failed(draft.state):
            return
        if draft.state.live_hand:
            commands.void_hand(draft)
        else:
            commands.close(draft, "staff")

    def _is_fair(self, state: TableState, chore: Chore) -> bool:
        """Whether the site was there for the player until the very end of their time."""
        heartbeat = self._heartbeat
        return heartbeat.is_healthy and heartbeat.were_alive(self._hosts(state, chore), chore.due)

    def _hosts(self, state: TableState, chore: Chore) -> tuple[str, ...]:
        return state.occupant(chore.seat).present_on if chore.kind in ("clock", "unseat") else ()

    def _do_chore(self, draft: Draft, chore: Chore) -> None:
        self._correct(draft)
        if next_chore(draft.state) == chore and self._is_fair(draft.state, chore):
            with _must_be_legal():
                commands.do_chore(draft, chore)

    async def _move_bot(self, state: TableState, seat: int) -> None:
        hand = commands.live_hand(state)
        view = state.game.view(hand.position, seat)
        action = await bot_pool.bots.ask(bot_pool.choose, state.game_slug, view, _strength(state, seat))
        await self._table.submit(partial(_play_for_bot, seen=hand, seat=seat, action=action))


def _stage(state: TableState) -> str:
    """A name for the present hand, or for the present wait between two."""
    return state.live_hand.id if state.live_hand else state.seed


def _strength(state: TableState, seat: int) -> Strength:
    occupant = state.seats[seat]
    if occupant is None or occupant.is_bot:
        return state.terms.bot_strength
    # In ranked rooms, dropping out must never pay better than playing.
    return Strength.PLAIN if state.terms.ranked else Strength.STRONG


def _play_for_bot(draft: Draft, seen: Hand, seat: int, action: Action) -> None:
    """Unless the table moved on, or the player took their seat back, while the bot was thinking."""
    hand = draft.state.live_hand
    if hand and (hand.id, hand.nth) == (seen.id, seen.nth) and draft.state.played_by_bot(seat):
        with _must_be_legal():
            commands.play(draft, seat, action, "bot")


@contextmanager
def _must_be_legal() -> Iterator[None]:
    """A refusal of a bot or a clock is no player's mistake but a fault of the game."""
    try:
        yield
    except (Refusal, Malformed) as refusal:
        raise RuntimeError("the game refused its own move") from refusal
