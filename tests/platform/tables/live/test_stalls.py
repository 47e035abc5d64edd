"""Short failures, which end before any heartbeat lapses."""

import signal
import sqlite3
import time
from contextlib import closing

import pytest

from chaguan.tables.live.chore_runner import STALL_SECONDS
from tests.support.sockets import deal

TURN_SECONDS = STALL_SECONDS + 1


@pytest.fixture
def bidding(new_site, gather):
    server = new_site().serve()
    sockets = gather(server, "sankouyi", people=4, turn_seconds=TURN_SECONDS)
    deal(sockets)
    return server, sockets[sockets[0].state["to_act"][0]]


def test_a_slow_commit_does_not_eat_the_next_players_time(bidding):
    server, mover = bidding
    with closing(sqlite3.connect(server.site.data_dir / "chaguan.sqlite3", timeout=60)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        mover.send("act", **mover.move({"type": "pass"}))
        time.sleep(TURN_SECONDS + 0.5)
        released_at = time.time()
    state = mover.until(lambda state: state["nth"] == 1 and state["deadline"] > released_at)
    assert state["view"]["bids"].count(0) == 1


def test_a_process_that_was_frozen_over_a_deadline_starts_the_clock_again(bidding):
    server, mover = bidding
    server.popen.send_signal(signal.SIGSTOP)
    assert time.time() < mover.state["deadline"], "the turn was over before the freeze"
    time.sleep(TURN_SECONDS + STALL_SECONDS + 0.2)
    server.popen.send_signal(signal.SIGCONT)
    assert mover.expect("state")["view"]["bids"] == [None] * 4
