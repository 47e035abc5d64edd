import json
import time

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from chaguan.tables.live.frames import short_text, text_frame
from tests.support.sockets import Socket


@pytest.mark.parametrize("length", [0, 41, 42, 125, 126, 127, 21_845, 21_846, 65_535, 65_536])
@pytest.mark.parametrize("letter", "x水")
def test_a_frame_is_what_the_websockets_library_would_send(letter, length):
    text = letter * length
    assert text_frame(text.encode()) == Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


def sent(payload, opcode=Opcode.TEXT, *, mask=True, **flags):
    return Frame(opcode, payload, **flags).serialize(mask=mask)


def test_a_short_frame_of_any_length_is_read():
    for length in range(1, 126):
        assert short_text(sent(bytes(range(length)))) == bytes(range(length))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        sent(b"x" * 126),
        sent("水".encode()),
        sent(b"\xff"),
        sent(b"unmasked", mask=False),
        sent(b"a first part", fin=False),
        sent(b"binary", Opcode.BINARY),
        sent(b"ping", Opcode.PING),
        sent(b"cut short")[:-1],
        sent(b"one") + sent(b"two"),
    ],
    ids=range(10),
)
def test_anything_else_is_left_to_the_library(data):
    assert short_text(data) is None


@pytest.mark.parametrize("name", ["daphne", "uvicorn"])
def test_the_rest_of_a_frame_or_a_message_is_not_taken_for_a_new_one(new_site, name):
    server = new_site().serve("--server", name)
    player = server.site.player()
    table_id = server.api(player, "tables/", {"game": "bazhang"})["id"]
    # With a mask of zeros, the middle of this frame is a whole frame of its own.
    inner = b"\x81\x8f\0\0\0\0" + json.dumps({"type": "ping"}, separators=",:").encode()
    with Socket(server, table_id, player) as socket:
        socket.until(bool)
        for part in (b"\x82" + bytes([0x80 | len(inner)]) + bytes(4), inner):
            socket.connection.socket.sendall(part)
            time.sleep(0.2)  # so that each is read alone
        assert socket.expect("error")["code"] == "malformed"
        socket.send("ping")
        socket.expect("pong")
        assert [frame["type"] for frame in socket.frames].count("pong") == 1
        for part in (sent(b"{", fin=False), inner):
            socket.connection.socket.sendall(part)
            time.sleep(0.2)
        with pytest.raises(ConnectionClosed) as closing:
            socket.expect("pong")
        assert closing.value.rcvd.code == 1002
