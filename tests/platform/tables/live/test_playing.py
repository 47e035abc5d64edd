"""Whole hands over real sockets."""

import pytest

from games import registry
from games.records import referee
from tests.support.sockets import deal, play_out


@pytest.mark.parametrize("game", registry.installed())
def test_a_hand_with_bots_is_scored_as_its_record_replays(server, gather, game):
    (socket,) = gather(server, game, people=1, bots=3, bot_strength="plain", strong_hints=False)
    assert (socket.state["hand"], socket.state["view"], socket.state["to_act"]) == (None, None, [])
    deal([socket])
    while (state := play_out([socket]))["result"]["status"] == "redeal":
        deal([socket])
    assert referee(server.api(socket.visitor, f"hands/{state['hand']}/")) == state["result"]
    numbers = [frame["seq"] for frame in socket.frames if frame["type"] == "state"]
    assert numbers == sorted(set(numbers))
