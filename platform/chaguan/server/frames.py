"""A websocket's text frame (RFC 6455, 5.2). Both servers take longer to make one than a move takes."""

import struct

_WHOLE_TEXT = 0x81
_SHORT, _MEDIUM, _LONG = (struct.Struct(layout).pack for layout in ("!BB", "!BBH", "!BBQ"))


def text_frame(payload: bytes) -> bytes:
    size = len(payload)
    if size < 126:
        return _SHORT(_WHOLE_TEXT, size) + payload
    if size < 2**16:
        return _MEDIUM(_WHOLE_TEXT, 126, size) + payload
    return _LONG(_WHOLE_TEXT, 127, size) + payload
