"""What a client may send, decoded once, here."""

from typing import Annotated, Any

import msgspec
from django.conf import settings
from msgspec import UNSET, Meta, Struct, UnsetType

from games.refusals import N_, Malformed, Refusal

DEEPEST_NESTING = 8

Whole = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]


class Ready(Struct, tag="ready"):
    entropy: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{0,64}\Z")] | None = None


class Act(Struct, tag="act"):
    hand: str | None
    nth: int
    action: dict[str, Any]


class Hint(Struct, tag="hint"):
    pass


class Preview(Struct, tag="preview"):
    ref: Whole
    action: dict[str, Any]


class Autoplay(Struct, tag="autoplay"):
    on: bool


class Leave(Struct, tag="leave"):
    hand: str | UnsetType | None = UNSET


class AddBot(Struct, tag="add_bot"):
    pass


class RemoveBot(Struct, tag="remove_bot"):
    seat: int


class Dissolve(Struct, tag="dissolve"):
    agree: bool


class Chat(Struct, tag="chat"):
    text: str = ""
    phrase: str | None = None


class Report(Struct, tag="report"):
    line: Whole


class Ping(Struct, tag="ping"):
    pass


Message = (
    Ready | Act | Hint | Preview | Autoplay | Leave | AddBot | RemoveBot | Dissolve | Chat | Report | Ping
)

_DECODER: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)


def decode(frame: str | bytes) -> Message:
    """Raises Malformed, or a Refusal for a message past the limits."""
    data = frame.encode() if isinstance(frame, str) else frame
    if len(data) > settings.SOCKET_MESSAGE_BYTES:
        raise _too_large()
    try:
        # Counting brackets spares all ordinary messages a second parse.
        if data.count(b"[") + data.count(b"{") > DEEPEST_NESTING and _is_too_deep(msgspec.json.decode(data)):
            raise _too_large()
        return _DECODER.decode(data)
    except RecursionError:
        raise _too_large() from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Malformed(error) from None


def _is_too_deep(value: object, allowed: int = DEEPEST_NESTING) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    return isinstance(value, list) and (
        allowed == 0 or any(_is_too_deep(each, allowed - 1) for each in value)
    )


def _too_large() -> Refusal:
    message = N_("A message may have %(size)d bytes, nested %(depth)d deep.")
    return Refusal("too_large", message, size=settings.SOCKET_MESSAGE_BYTES, depth=DEEPEST_NESTING)
