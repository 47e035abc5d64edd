import json
from types import SimpleNamespace

import pytest
from websockets.protocol import CLIENT, Protocol

from chaguan.tables.live import crowd
from tests.platform.tables.live.clocks import ManualClock
from tests.support.sockets import deal, play_out


def spectator(player, *, has_room=True):
    """`writes` has the messages of each write, as the websockets library reads them."""
    writes = []

    def write_frames(frames):
        if has_room:
            (reader := Protocol(CLIENT)).receive_data(frames)
            writes.append([json.loads(frame.data) for frame in reader.events_received()])
        return has_room

    def send_json(message):
        writes.append([json.loads(message)])

    return SimpleNamespace(player=player, writes=writes, write_frames=write_frames, send_json=send_json)


def send(gathered, *numbers):
    for seq in numbers:
        gathered.send(b'{"seq":%d%b' % (seq, b" " * 60 * seq))


def test_the_first_move_goes_at_once_and_those_close_behind_it_together():
    clock, clients = ManualClock(), [spectator(7), spectator(123_456), spectator(None)]
    send(crowd.Crowd(clock, clients, []), 1, 2, 3)
    assert [len(client.writes) for client in clients] == [1, 1, 1]
    clock.moment, ring = clock.timer
    assert clock.moment == 1000 + crowd.GAP_SECONDS
    ring()
    for client in clients:
        one, two, three = ({"seq": seq, "player": client.player} for seq in (1, 2, 3))
        assert client.writes == [[one], [two, three]]


@pytest.mark.parametrize("step", [1, -3600], ids=["later", "after the clock was set back"])
def test_a_move_on_its_own_never_waits(step):
    clock, client = ManualClock(), spectator(7)
    gathered = crowd.Crowd(clock, [client], [])
    for seq in range(3):
        send(gathered, seq)
        clock.moment += step
    assert (len(client.writes), clock.timer) == (3, None)


def test_only_so_many_wait_and_a_slow_reader_gets_them_in_its_turn():
    clock, quick, slow = ManualClock(), spectator(7), spectator(8, has_room=False)
    numbers = range(1 + crowd.MOST_WAITING)
    send(crowd.Crowd(clock, [quick, slow], []), *numbers)
    assert ([len(each) for each in quick.writes], clock.timer) == ([1, crowd.MOST_WAITING], None)
    assert slow.writes == [[{"seq": seq, "player": 8}] for seq in numbers]


@pytest.mark.parametrize("name", ["daphne", "uvicorn"])
def test_a_changing_crowd_sees_every_state_in_order_and_no_cards(new_site, gather, connect, name):
    server = new_site().serve("--server", name)
    players = gather(server, "sankouyi", people=4, strong_hints=False)
    *visitors, latecomer = server.site.players(crowd.SMALLEST + 1)
    watching = {each.id: connect(server, players[0].table_id, each) for each in visitors}
    deal(players)
    play_out(players, moves=3)
    watching.popitem()[1].close()
    play_out(players, moves=2)
    watching[latecomer.id] = connect(server, players[0].table_id, latecomer)
    play_out(players, moves=5)
    players[0].send("autoplay", on=True)
    players[0].until(lambda state: state["table"]["seats"][0]["autoplay"])
    players[0].send("autoplay", on=False)
    players[0].until(lambda state: not state["table"]["seats"][0]["autoplay"])
    last = play_out(players, moves=3)["seq"]
    changes = [frame["seq"] for frame in players[0].frames if frame["type"] == "state"]
    for player_id, socket in watching.items():
        socket.until(lambda state: state["seq"] >= last)
        states = [frame for frame in socket.frames if frame["type"] == "state"]
        assert [each["seq"] for each in states] == [seq for seq in changes if states[0]["seq"] <= seq <= last]
        assert {(each["player"], each["seat"]) for each in states} == {(player_id, None)}
        assert not any(each["view"]["cards"] for each in states if each["view"])
