"""Players who play without end, come back after any outage, and remember all that they saw."""

import random
import threading
import time
import traceback
from contextlib import suppress

import httpx
from websockets.exceptions import WebSocketException

from tests.faults import inquest
from tests.support.sockets import Socket, my_turn, playing, scored
from tests.support.waiting import wait_until

# (game, people, bots). The bots' table shows that their moves, too, go on after a fault.
TABLES = [("sankouyi", 4, 0), ("bazhang", 3, 0), ("bazhang", 1, 2), ("shisanshui", 2, 0)]
# Seconds before a move: at once where a hand has a hundred, and slowly where each is a whole hand.
THINKING = {"sankouyi": 0.02, "bazhang": 0.6, "shisanshui": 0.6}


class Crowd:
    def __init__(self, site, *, seed=1, patience=6, tables=TABLES):
        """`patience` is the rooms' turn clock and their limit on absence, in seconds."""
        self.site, self.patience = site, patience
        self.regulars = []
        self._chance = random.Random(seed)
        for number, (game, people, bots) in enumerate(tables):
            room = site.call(open_room, f"faults-{number}", game, people + bots, bool(bots), patience)
            for visitor in site.players(people):
                self.add(Regular, site.servers[0].api(visitor, f"rooms/{room}/join/", {})["id"], visitor)

    def add(self, kind, place, visitor):
        # Neighbours sit on different processes, where there are several.
        server = self.site.servers[len(self.regulars) % len(self.site.servers)]
        self.regulars.append(kind(server, place, visitor, random.Random(self._chance.random())))
        self.regulars[-1].start()

    def play_on(self):
        """Wait until every player with a steady seat has seen another move of their own count."""
        steady = [regular for regular in self.regulars if regular.is_steady]
        self._wait_for_more(steady, lambda regular: regular.moves, "every table to move on")

    def come_back(self):
        """Wait only until some player has seen another move of their own count."""
        self._wait_for_more(self.regulars, lambda regular: regular.moves, "play to go on", enough=any)

    def finish_a_hand(self):
        self._wait_for_more(self.regulars, lambda regular: regular.hands, "every table to finish a hand")

    def outlast_the_clocks(self):
        """Let an outage go on until every clock and absence would have run out."""
        time.sleep(self.patience + 1)

    def close(self):
        for regular in self.regulars:
            regular.is_leaving = True
        for regular in self.regulars:
            regular.join()

    def examine(self):
        """End the evening, and hold what the players saw against the database. Returns the totals."""
        for server in self.site.servers:
            server.kill()
        self.close()
        self._check_complaints()
        sightings = [sighting for regular in self.regulars for sighting in regular.sightings]
        findings, totals = self.site.call(inquest.hold, sightings)
        assert not findings, "\n".join(findings[:20])
        return totals

    def _wait_for_more(self, regulars, tally, what, enough=all):
        before = [len(tally(regular)) for regular in regulars]

        def have_more():
            self._check_complaints()
            return enough(len(tally(each)) > count for each, count in zip(regulars, before, strict=True))

        wait_until(have_more, what, seconds=120)

    def _check_complaints(self):
        complaints = [regular.complaint for regular in self.regulars if regular.complaint]
        assert not complaints, "\n".join(complaints)


class Regular(threading.Thread):
    """Stays at one table. A subclass that moves on sets `table_id` to the next, or to None."""

    is_steady = True

    def __init__(self, server, table_id, visitor, chance):
        super().__init__(daemon=True)
        self.server, self.table_id, self.visitor, self.chance = server, table_id, visitor, chance
        self.sightings = []
        self.moves, self.hands = set(), set()
        self.complaint = None
        self.is_leaving = False
        self._seqs = {}

    def run(self):
        try:
            while not self.is_leaving:
                with suppress(OSError, WebSocketException, httpx.TransportError):
                    if self.table_id or self.find_table():
                        self._visit()
                time.sleep(0.1)
                self.server = self.chance.choice(self.server.site.servers)
        except Exception:
            self.complaint = f"{self.visitor.name}: {traceback.format_exc()}"

    def find_table(self):
        raise NotImplementedError

    def question(self, state):
        """Something that names what the table wants of this player, or None."""
        if my_turn(state) or not (playing(state) or state["table"]["seats"][state["seat"]]["ready"]):
            return state["hand"], state["nth"], playing(state)
        return None

    def answer(self, socket):
        if playing(socket.state):
            socket.send("act", **socket.move(simple_move(socket.state["view"])))
        else:
            socket.send("ready")

    def hear(self, frame):
        if frame["type"] == "state":
            self._witness(frame)
        elif frame["type"] == "error":
            assert frame["code"] in ("unavailable", "stale", "paused"), frame

    def _visit(self):
        table_id, answered, due = self.table_id, None, 0
        with Socket(self.server, table_id, self.visitor, close_timeout=0.1) as socket:
            while not self.is_leaving:
                try:
                    frame = socket.read(0.25 if answered or not due else max(0, due - time.monotonic()))
                except TimeoutError:
                    frame = {"type": None}
                socket.frames.clear()
                self.hear(frame)
                if self.table_id != table_id:
                    return
                if frame["type"] == "error":
                    answered = answered if frame["code"] == "stale" else None
                    due = time.monotonic() + 0.2
                question = socket.state and self.question(socket.state)
                if question != answered:
                    answered = None
                if not question or answered:
                    due = 0
                elif not due:
                    thinking = THINKING[socket.state["table"]["game"]]
                    due = time.monotonic() + self.chance.uniform(0, thinking)
                elif time.monotonic() >= due:
                    self.answer(socket)
                    answered, due = question, 0

    def _witness(self, state):
        seq = self._seqs.get(self.table_id, 0)
        assert state["seq"] >= seq, f"the table went back from {seq} to {state['seq']}"
        assert state["seat"] is not None, "lost their seat"
        self._seqs[self.table_id] = state["seq"]
        self.sightings.append(inquest.sighting(self.visitor.id, state))
        if state["nth"]:
            self.moves.add((state["hand"], state["nth"]))
        if scored(state):
            self.hands.add(state["hand"])


def simple_move(view):
    """Legal, if witless: it needs no bot, which would take the processor from the servers."""
    if "sizes" in view:
        cards = iter(view["cards"])
        return {"type": "arrange", "lanes": [[next(cards) for _ in range(size)] for size in view["sizes"]]}
    if view["phase"] == "bidding":
        return {"type": "pass"} if view["tier"] else {"type": "bid", "tier": 1}
    return {"type": "pass"} if view["to_beat"] else {"type": "play", "cards": view["cards"][:1]}


def open_room(slug, game, seats, with_bots, patience):
    from chaguan.tables.models import Room

    terms = {"ranked": True, "rate": 1, "fee": 1, "turn_seconds": patience, "away_seconds": patience}
    bots = {"bots_after": 0 if with_bots else None, "bot_strength": "plain"}
    return Room.objects.create(slug=slug, game=game, seats=seats, **terms, **bots).slug
