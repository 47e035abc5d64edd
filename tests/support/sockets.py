"""A player's websocket to a real server."""

import json
import time

from websockets.sync.client import connect

PATIENCE = 60  # seconds


class Socket:
    """`frames` holds all that was read so far, and `state` the latest state among them."""

    def __init__(self, server, table_id, visitor=None, *, headers=None, **options):
        headers = (visitor.headers if visitor else {}) | (headers or {})
        options.setdefault("open_timeout", PATIENCE)
        self.connection = connect(
            server.socket_url(table_id), additional_headers=headers, proxy=None, max_queue=None, **options
        ).__enter__()
        self.frames = []
        self.state = None

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        self.connection.close()

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def read(self, seconds=PATIENCE):
        self.frames.append(frame := json.loads(self.connection.recv(seconds)))
        if frame["type"] == "state":
            self.state = frame
        return frame

    def expect(self, kind):
        """The next frame of this type. An error on the way fails the test."""
        while (frame := self.read())["type"] != kind:
            assert frame["type"] != "error", frame
        return frame

    def until(self, condition):
        """Read until the latest state meets the condition, and return it."""
        deadline = time.monotonic() + PATIENCE
        while self.state is None or not condition(self.state):
            assert time.monotonic() < deadline, self.state
            self.expect("state")
        return self.state

    def sync(self):
        """Read all that the server has sent so far, and return the latest state."""
        self.send("ping")
        self.expect("pong")
        return self.state

    def refusal(self, kind, **fields):
        """Send a message, and return the code of the error that it gets."""
        self.send(kind, **fields)
        return self.expect("error")["code"]

    def hint(self):
        self.send("hint")
        return self.expect("hint")["actions"][0]

    def move(self, action):
        """The `act` message's fields for the latest state."""
        return {"hand": self.state["hand"], "nth": self.state["nth"], "action": action}

    def act(self, action=None):
        """Make a move, by default the hinted one, and wait until it shows."""
        move = self.move(action or self.hint())
        self.send("act", **move)
        return self.until(lambda state: (state["hand"], state["nth"]) != (move["hand"], move["nth"]))


def playing(state):
    return state["table"]["playing"]


def my_turn(state):
    return state["seat"] in state["to_act"]


def scored(state):
    return state["result"] is not None


def deal(sockets):
    for socket in sockets:
        socket.send("ready")
    for socket in sockets:
        socket.until(playing)


def play_out(sockets, moves=10_000):
    """Play hints on all these sockets until the hand ends, or for so many moves. Returns the latest state."""
    by_seat = {socket.until(bool)["seat"]: socket for socket in sockets}
    state = max((socket.state for socket in sockets), key=lambda each: each["seq"])
    for _ in range(moves):
        sockets[0].until(lambda each, seq=state["seq"]: each["seq"] >= seq)
        state = sockets[0].until(lambda each: scored(each) or by_seat.keys() & each["to_act"])
        if scored(state):
            break
        mover = by_seat[min(by_seat.keys() & state["to_act"])]
        mover.until(lambda each, seq=state["seq"]: each["seq"] >= seq)
        state = mover.act()
    for socket in sockets:
        socket.until(lambda each: each["seq"] >= state["seq"])
    return state
