import pytest
from websockets.frames import Frame, Opcode

from chaguan.server.frames import text_frame


@pytest.mark.parametrize("length", [0, 41, 42, 125, 126, 127, 21_845, 21_846, 65_535, 65_536])
@pytest.mark.parametrize("letter", "x水")
def test_a_frame_is_what_the_websockets_library_would_send(letter, length):
    text = letter * length
    assert text_frame(text.encode()) == Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
