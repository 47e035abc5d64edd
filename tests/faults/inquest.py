"""After the faults: does the database bear out all that the players saw, and was anyone made to pay?"""

import hashlib
import json
from collections import Counter
from typing import NamedTuple


class Sighting(NamedTuple):
    table: str
    seq: int
    player: int
    digest: str


def sighting(player, state):
    """A whole `state` message. Its deadline tells a move from the same one lost and made again."""
    lasting = json.dumps(state | {"now": None}, sort_keys=True)
    return Sighting(state["table"]["id"], state["seq"], player, hashlib.sha256(lasting.encode()).hexdigest())


def hold(sightings):
    """Runs on the site. Returns what is wrong, and the totals."""
    from chaguan.archive import audit

    history = list(_history({each.table for each in sightings}))
    scored = [state.hand for event, state in history if _kind(event) == "Ended"]
    findings = [*_lost(sightings, history), *_unfair(history), *_missettled(scored), *audit.problems()]
    moves = sum(_kind(event) == "Acted" for event, _ in history)
    return findings, {"hands": len(scored), "moves": moves, "states seen": len(sightings)}


def _kind(event):
    return type(event).__name__


def _history(table_ids):
    """Every event of these tables from the first on, each with the state that it led to."""
    import msgspec

    from chaguan.tables.models import Event
    from chaguan.tables.rules.events import AnyEvent

    state = None
    for row in Event.objects.filter(table__in=table_ids).order_by("table", "seq"):
        event = msgspec.json.decode(row.payload, type=AnyEvent)
        state = msgspec.structs.replace(event.apply(state, row.at), seq=row.seq)
        yield event, state


def _lost(sightings, history):
    from chaguan.tables.rules.presenting import Presenter

    states = {(state.id, state.seq): state for _, state in history}
    for seen in sightings:
        state = states.get((seen.table, seen.seq))
        if not state or seen != sighting(
            seen.player, json.loads(Presenter().message(state, seen.player, None, 0))
        ):
            yield f"player {seen.player} saw a state {seen.table}:{seen.seq} that the log does not hold"


def _unfair(history):
    for event, state in history:
        where = f"{state.id}:{state.seq}"
        match _kind(event):
            case "Acted" if event.by != "player" and state.hand.players[event.seat].player:
                yield f"{where}: the {event.by} acted for a player: {event.action}"
            case "Ended" if event.ending.status != "finished" or event.ending.escaped:
                yield f"{where}: a hand ended {event.ending.status}, with escapes {event.ending.escaped}"
            case "Left" | "Closed" | "AutoplaySet":
                yield f"{where}: nobody asked for {event}"


def _missettled(hands):
    from chaguan.archive.models import Hand
    from chaguan.ladders.models import Change
    from chaguan.ledger.models import Transfer

    once_each = Counter({hand.id: 1 for hand in hands})
    once_a_player = Counter({hand.id: sum(bool(who.player) for who in hand.players) for hand in hands})
    books = {
        "log": (Counter(hand.id for hand in hands), once_each),
        "archive": (Counter(Hand.objects.filter(ranked=True).values_list("id", flat=True)), once_each),
        "ledger": (
            Counter(Transfer.objects.exclude(hand_id="").values_list("hand_id", flat=True)),
            once_each,
        ),
        "ladders": (Counter(Change.objects.values_list("hand_id", flat=True)), once_a_player),
    }
    for name, (found, due) in books.items():
        if found != due:
            yield f"the {name} has too many of {dict(found - due)} and too few of {dict(due - found)}"
