from contextlib import ExitStack

import pytest

from tests.support.sockets import Socket


@pytest.fixture
def connect():
    """Opens sockets that have their first state, and closes them after the test."""
    with ExitStack() as opened:

        def connect(server, table_id, visitor, **options):
            socket = opened.enter_context(Socket(server, table_id, visitor, **options))
            socket.until(bool)
            return socket

        yield connect


@pytest.fixture
def gather(connect):
    """Seats new players at a new private table, and returns their sockets, each with its `visitor`."""

    def gather(server, game, people, bots=0, **terms):
        visitors = server.site.players(people)
        terms = {"game": game, "seats": people + bots, "bots": bots, "turn_seconds": 600} | terms
        table_id = server.api(visitors[0], "tables/", terms)["id"]
        for visitor in visitors[1:]:
            server.api(visitor, f"tables/{table_id}/join/", {})
        sockets = [connect(server, table_id, visitor) for visitor in visitors]
        for socket, visitor in zip(sockets, visitors, strict=True):
            socket.visitor, socket.table_id = visitor, table_id
            socket.until(lambda state: not any(seat and seat["away"] for seat in state["table"]["seats"]))
        return sockets

    return gather
