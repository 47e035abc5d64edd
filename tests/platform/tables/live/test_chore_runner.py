"""The runner against a clock that the test moves, and a table that is only in memory."""

import asyncio
from types import SimpleNamespace

import pytest

from chaguan.tables.live import bots
from chaguan.tables.live.chore_runner import STALL_SECONDS, ChoreRunner
from chaguan.tables.live.presence import Presence
from chaguan.tables.rules import policy
from chaguan.tables.rules.draft import Draft
from chaguan.tables.rules.events import Readied, Sat
from chaguan.tables.rules.pace import thinking_time
from chaguan.tables.rules.schedule import HOST_AWAY_SECONDS
from chaguan.tables.rules.state import Identity, TableState
from chaguan.tables.rules.terms import Terms
from tests.platform.tables.live.clocks import ManualClock
from tests.platform.tables.rules.test_pace import bots_turns
from tests.support.playing import plain_move


class Table:
    """Players 1 and 2, both connected and the first ready, wait for a third."""

    def __init__(self):
        self.clock, self.connected, self.tasks = ManualClock(), {1, 2}, []
        self.stall = 0, 0
        times = {"vacant_since": 1000, "resumed_at": 1000}
        terms, seats = Terms(turn_seconds=30), (None,) * 3
        self.state = TableState(
            id="t", game_slug="bazhang", policy=policy.private(), terms=terms, seats=seats, seed="s", **times
        )
        draft = Draft(self.state, 1000)
        for event in (Sat(0, Identity(1)), Sat(1, Identity(2)), Readied(0, "")):
            draft.add(event)
        self.state = draft.state
        heartbeat = SimpleNamespace(
            worker="here",
            is_healthy=True,
            healthy_since=0,
            beats={"here": 0},
            lapsed=set(),
            were_alive=lambda *_: True,
            was_stalled_at=lambda moment: self.stall[0] < moment <= self.stall[1],
        )
        services = SimpleNamespace(clock=self.clock, heartbeat=heartbeat, is_stopping=False, spawn=self.spawn)
        self.chores = ChoreRunner(self, Presence(heartbeat, lambda: self.connected), services)

    def spawn(self, work):
        self.tasks.append(asyncio.create_task(work))

    async def submit(self, command):
        draft = Draft(self.state, self.clock.now())
        command(draft)
        self.state = draft.state

    async def wait(self, seconds):
        self.chores.plan()
        end = self.clock.moment + seconds
        while self.clock.timer and self.clock.timer[0] <= end:
            await self.ring(self.clock.timer[0])
        self.clock.moment = end

    async def ring(self, moment):
        self.clock.moment = max(self.clock.moment, moment)
        self.clock.timer[1]()
        await self.tasks.pop()


@pytest.fixture
async def table():
    table = Table()
    await table.wait(1)
    return table


async def test_a_host_who_closes_the_page_is_unready_at_once_and_replaced_within_a_minute(table):
    assert table.state.occupant(0).ready
    table.connected = {2}
    await table.wait(HOST_AWAY_SECONDS - 1)
    assert (table.state.occupant(0).ready, table.state.host) == (False, 0)
    await table.wait(2)
    assert table.state.host == 1


async def test_an_alarm_that_rings_late_starts_the_absences_again(table):
    table.connected = {2}
    await table.wait(1)
    await table.ring(table.clock.timer[0] + STALL_SECONDS + 1)
    assert (table.state.host, table.state.resumed_at) == (0, table.clock.now())


async def test_a_stall_before_the_alarm_was_set_starts_the_absences_again_once(table):
    table.connected = {2}
    await table.wait(1)
    table.chores.stop()
    table.stall = table.clock.moment, table.clock.moment + HOST_AWAY_SECONDS + STALL_SECONDS
    table.clock.moment = table.stall[1]
    await table.wait(1)
    assert (table.state.host, table.state.resumed_at) == (0, table.stall[1])
    await table.wait(HOST_AWAY_SECONDS)
    assert table.state.host == 1


@pytest.mark.parametrize("really_takes", [0, 0.3])
async def test_how_long_a_bot_really_thought_does_not_show(table, settings, monkeypatch, really_takes):
    async def move_for(state, seat):
        table.clock.moment += really_takes
        return lambda draft: moved.append(draft.now) or plain_move(draft)

    settings.BOT_DELAY, moved = 1, []
    monkeypatch.setattr(bots, "move_for", move_for)
    table.state, hand, seat = next(bots_turns(1))
    table.connected, table.clock.moment = {1}, hand.turn_at
    due = hand.turn_at + thinking_time(table.state, hand, seat)
    await table.wait(5)
    assert moved[0] == due
