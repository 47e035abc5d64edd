"""A websocket's text frame (RFC 6455, 5.2). Both servers take longer over one than a move takes."""

import struct

_WHOLE_TEXT, _MASKED = 0x81, 0x80
_KEY, _PAYLOAD = slice(2, 6), 6  # where they lie in a client's short frame
_SHORT, _MEDIUM, _LONG = (struct.Struct(layout).pack for layout in ("!BB", "!BBH", "!BBQ"))


def text_frame(payload: bytes) -> bytes:
    return text_header(len(payload)) + payload


def text_header(size: int) -> bytes:
    if size < 126:
        return _SHORT(_WHOLE_TEXT, size)
    return _MEDIUM(_WHOLE_TEXT, 126, size) if size < 2**16 else _LONG(_WHOLE_TEXT, 127, size)


def short_text(data: bytes) -> bytes | None:
    """The payload, if this is exactly one short frame of ASCII from a client, as nearly every move is."""
    size = len(data) - _PAYLOAD
    if not (0 < size < 126 and data[0] == _WHOLE_TEXT and data[1] == _MASKED | size):
        return None
    mask = (data[_KEY] * 32)[:size]
    payload = (int.from_bytes(data[_PAYLOAD:]) ^ int.from_bytes(mask)).to_bytes(size)
    return payload if payload.isascii() else None
