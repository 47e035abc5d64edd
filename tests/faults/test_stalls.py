"""Hiccups that are too short for the heartbeat to notice, yet longer than a quick table's turn."""

import signal
import sqlite3
import time
from contextlib import ExitStack, closing, contextmanager

from tests.support.sockets import Socket, deal, my_turn

TURN_SECONDS = 3


@contextmanager
def database_locked(server):
    with closing(sqlite3.connect(server.site.data_dir / "chaguan.sqlite3", timeout=30)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def process_frozen(server):
    server.popen.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.popen.send_signal(signal.SIGCONT)


def bid_during(stall, server):
    """The bid must count, and the next player must have a whole turn from when the stall ends."""
    players = server.site.players(4)
    table_id = server.api(players[0], "tables/", {"game": "sankouyi", "turn_seconds": TURN_SECONDS})["id"]
    for player in players[1:]:
        server.api(player, f"tables/{table_id}/join/", {})
    with ExitStack() as stack:
        sockets = [stack.enter_context(Socket(server, table_id, player)) for player in players]
        deal(sockets)
        [bidder] = [socket for socket in sockets if my_turn(socket.state)]
        with stall(server):
            bidder.send("act", **bidder.move({"type": "bid", "tier": 1}))
            time.sleep(TURN_SECONDS + 0.5)
            ended = time.time()
        after = bidder.until(lambda state: state["nth"])
        assert after["view"]["tier"] == 1
        timed_out = bidder.until(lambda state: state["to_act"] != after["to_act"])
    assert timed_out["now"] >= ended + TURN_SECONDS


def test_a_short_stall_costs_nobody_their_turn(new_site):
    server = new_site().serve()
    bid_during(database_locked, server)
    bid_during(process_frozen, server)
