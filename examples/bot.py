"""Takes a seat with a token and plays one hand. Put your own ideas in `choose`.

    pip install websockets
    CHAGUAN_TOKEN=... python examples/bot.py http://127.0.0.1:8000 sankouyi-practice

The token needs the `play` scope. docs/protocol.md explains the messages.
"""

import argparse
import hashlib
import json
import os
import secrets
import sys
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.sync.client import ClientConnection, connect

Message = dict[str, Any]


def choose(view: Message, hints: list[Message]) -> Message:
    """Your move, from what your seat can see and the server's suggestions, which are all legal."""
    return hints[0]


def take_seat(site: str, room: str, headers: dict[str, str]) -> str:
    try:
        with urlopen(Request(f"{site}/api/v1/rooms/{room}/join/", method="POST", headers=headers)) as reply:
            return str(json.load(reply)["id"])
    except HTTPError as error:
        sys.exit(json.load(error)["message"])


def play_hand(socket: ClientConnection) -> Message:
    """Returns the state that ends the hand."""

    def send(kind: str, **fields: object) -> None:
        socket.send(json.dumps({"type": kind, **fields}))

    state = json.loads(socket.recv())  # the first message is always a state, or the reason for a refusal
    if state["type"] == "error":
        sys.exit(state["message"])
    commitment, earlier_hand = state["table"]["commitment"], state["result"] and state["hand"]
    send("ready", entropy=secrets.token_hex(16))
    asked = None
    while not state["result"] or state["hand"] == earlier_hand:
        turn = state["hand"], state["nth"]
        if state["seat"] in state["to_act"] and turn != asked:  # other seats' moves bring states too
            asked = turn
            send("hint")
        message = json.loads(socket.recv())
        if message["type"] == "state":
            state = message
        elif message["type"] == "hint":
            action = choose(state["view"], message["actions"])
            send("act", hand=message["hand"], nth=message["nth"], action=action)
        elif message["type"] == "error":
            print("Refused:", message["message"], file=sys.stderr)
    if (
        state["ending"]
        and hashlib.sha256(state["ending"]["proof"]["seed"].encode()).hexdigest() != commitment
    ):
        sys.exit("The seed is not the one that the server had committed to.")
    send("leave", hand=state["hand"])
    while json.loads(socket.recv()).get("seat", 0) is not None:
        pass
    return dict(state)


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays one hand, with the token in CHAGUAN_TOKEN.")
    parser.add_argument("site", help="such as http://127.0.0.1:8000")
    parser.add_argument("room", help="a slug from /api/v1/rooms/")
    arguments = parser.parse_args()
    site = arguments.site.rstrip("/")
    headers = {"Authorization": f"Token {os.environ.get('CHAGUAN_TOKEN', '')}", "Accept-Language": "en"}

    table = take_seat(site, arguments.room, headers)
    with connect(f"{site.replace('http', 'ws', 1)}/ws/tables/{table}/", additional_headers=headers) as socket:
        state = play_hand(socket)
    print(json.dumps({"hand": state["hand"], "seat": state["seat"], "result": state["result"]}))


if __name__ == "__main__":
    main()
