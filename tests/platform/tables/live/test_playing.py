"""Whole hands over real sockets."""

import json
import time
from itertools import takewhile

import pytest

from games import registry
from games.records import referee
from tests.support.sockets import deal, play_out, scored
from tests.support.waiting import wait_until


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


def test_six_seats_that_arrange_in_the_same_instant_all_count(server, gather):
    sockets = gather(server, "bazhang", people=6, strong_hints=False)
    deal(sockets)
    moves = [socket.move(socket.hint()) for socket in sockets]
    for socket, move in zip(sockets, moves, strict=True):
        socket.send("act", **move)
    assert [socket.until(scored)["nth"] for socket in sockets] == [1] * 6


def test_a_move_sent_twice_and_from_two_tabs_applies_once(server, gather, connect):
    mover, other = sockets = gather(server, "bazhang", people=2)
    tab = connect(server, mover.table_id, mover.visitor)
    deal(sockets)
    move = mover.move(mover.hint())
    for socket in (mover, tab, mover):
        socket.send("act", **move)
    errors = [frame["code"] for socket in (mover, tab) for frame in drain(socket) if frame["type"] == "error"]
    assert errors == ["stale", "stale"]
    assert other.sync()["to_act"] == [1]


def test_of_a_move_and_its_deadline_exactly_one_takes_effect(server, gather):
    tables = [gather(server, "bazhang", people=1, bots=1, turn_seconds=1)[0] for _ in range(6)]
    deal(tables)
    for lead, socket in zip((0.02, 0.005, 0.001, 0, -0.001, -0.02), tables, strict=True):
        cards = socket.state["view"]["cards"]
        lanes = [cards[:2], cards[2:5], cards[5:]]
        time.sleep(max(0, socket.state["deadline"] - lead - time.time()))
        socket.send("act", **socket.move({"type": "arrange", "lanes": lanes}))
        refused = any(frame["type"] == "error" for frame in drain(socket))
        record = server.api(socket.visitor, f"hands/{socket.until(scored)['hand']}/")
        (counted,) = [action for action in record["actions"] if action["seat"] == 0]
        assert (counted["lanes"] == lanes) != refused


def test_autoplay_plays_the_seat(server, gather):
    (socket,) = gather(server, "bazhang", people=1, bots=1)
    socket.send("autoplay", on=True)
    socket.send("ready")
    assert socket.until(scored)["table"]["seats"][0]["autoplay"]


def test_a_table_without_sockets_still_finishes(server, gather):
    (socket,) = gather(server, "bazhang", people=1, bots=1, turn_seconds=1)
    deal([socket])
    socket.close()
    path = f"/api/v1/hands/{socket.state['hand']}/"
    wait_until(lambda: server.http.get(path, headers=socket.visitor.headers).is_success, "the clock to act")


def test_a_player_who_drops_is_marked_away_and_returns_to_the_present_table(server, gather, connect):
    stayer, dropper = sockets = gather(server, "shisanshui", people=2, strong_hints=False)
    deal(sockets)
    dropper.close()
    stayer.until(lambda state: state["table"]["seats"][1]["away"])
    stayer.act()
    state = connect(server, dropper.table_id, dropper.visitor).state
    assert (state["view"]["cards"], state["to_act"]) == (dropper.state["view"]["cards"], [1])
    assert not state["table"]["seats"][1]["away"]


def test_a_bot_plays_on_for_a_defender_who_escapes(server, gather):
    sockets = gather(server, "sankouyi", people=4, bot_strength="plain", strong_hints=False)
    deal(sockets)
    banker = sockets[0].state["to_act"][0]
    sockets[banker].act({"type": "bid", "tier": 3})
    escaper = sockets.pop(banker - 1)
    cost = escaper.sync()["escape_cost"]
    escaper.send("leave", hand=escaper.state["hand"])
    assert escaper.until(lambda state: state["seat"] is None)["view"]["cards"] == []
    assert play_out(sockets)["result"]["points"][banker - 1] == -cost == -6


def test_spectators_see_each_change_once_and_no_cards_and_change_nothing(server, gather, connect):
    sockets = gather(server, "bazhang", people=3)
    deal(sockets)
    sockets[0].send("act", **sockets[0].move(sockets[0].hint()))
    spectator = connect(server, sockets[0].table_id, server.site.player())
    seq = sockets[0].until(lambda state: state["nth"] == 1)["seq"]
    assert spectator.refusal("ready") == spectator.refusal("hint") == "not_seated"
    spectator.close()
    numbers = [frame["seq"] for frame in spectator.frames if frame["type"] == "state"]
    assert numbers in ([seq], [seq - 1, seq])
    assert not any(card in json.dumps(spectator.frames) for card in quoted_cards(sockets))
    assert sockets[1].sync()["seq"] == seq


def test_a_preview_names_a_move_without_making_it(server, gather):
    (socket,) = gather(server, "bazhang", people=1, bots=1)
    deal([socket])
    socket.send("preview", ref=1, action=socket.hint())
    assert socket.expect("preview")["preview"]
    socket.send("preview", ref=2, action={"type": "arrange", "lanes": [[], [], []]})
    answer = socket.expect("preview")
    assert (answer["ref"], answer["refusal"]["code"], socket.sync()["nth"]) == (2, "wrong_lane_sizes", 0)


def quoted_cards(sockets):
    return [json.dumps(card) for socket in sockets for card in socket.state["view"]["cards"]]


def drain(socket):
    """The frames up to now, errors included."""
    socket.send("ping")
    return list(takewhile(lambda frame: frame["type"] != "pong", iter(socket.read, None)))
