"""What leaves the server about a table. Each message is built up from what its reader may see."""

import time
from typing import Any

import msgspec
from msgspec.structs import asdict

from chaguan.tables.rules.events import score_key
from chaguan.tables.rules.schedule import deadline
from chaguan.tables.rules.state import Ending, Hand, Identity, Occupant, TableState
from chaguan.tables.storage.scoring import proof_of
from games.shuffle import commitment


def public_table(state: TableState) -> dict[str, Any]:
    hand = state.hand
    points = {score.key: score.points for score in state.scores}
    return {
        "id": state.id,
        "game": state.game_slug,
        "room": state.room,
        "code": state.code,
        "playing": state.live_hand is not None,
        "seats": [
            occupant and _seat(state, occupant, points.get(score_key(occupant.who, seat), 0))
            for seat, occupant in enumerate(state.seats)
        ],
        "players": [_person(who) for who in hand.players] if hand else [],
        "host": state.host,
        "terms": asdict(state.terms),
        "hands_played": state.hands_played,
        "redeals": hand.redeals if hand else 0,
        "scores": [
            {
                "name": each.name,
                "bot": each.bot,
                "points": each.points,
                "hands": each.hands,
                "wins": each.wins,
            }
            for each in state.scores
        ],
        "commitment": commitment(state.seed),
        "closed": state.closed,
    }


class Presenter:
    """Writes the `state` messages of one table."""

    __slots__ = ("_table", "_table_basis")

    def __init__(self) -> None:
        self._table_basis: object = None
        self._table = msgspec.Raw()

    def message(self, state: TableState, player: int | None) -> str:
        hand, seat = state.hand, state.seat_of(player)
        # Someone who has since taken the seat was not dealt its cards.
        dealt = seat if hand and seat is not None and hand.players[seat].player == player else None
        ending = hand and hand.ending
        message = {
            "type": "state",
            "seq": state.seq,
            "seat": seat,
            "hand": hand and hand.id,
            "nth": hand.nth[dealt] if hand and dealt is not None else 0,
            "to_act": hand.to_act if hand else (),
            "view": state.game.view(hand.position, dealt) if hand and _can_be_shown(hand) else None,
            "result": ending and _result(ending),
            "now": time.time(),
            "deadline": deadline(state, hand) if hand and hand.to_act else None,
            "escape_cost": None if dealt is None else state.escape_cost(dealt),
            "table": self._encoded_table(state),
            "ending": _ending(hand, ending, player) if hand and ending else None,
        }
        return msgspec.json.encode(message).decode()

    def _encoded_table(self, state: TableState) -> msgspec.Raw:
        # Of the table's public face, these are all that change between one deal and the next.
        basis = (state.seats, state.closed, state.seed, state.hand and state.hand.id)
        if basis != self._table_basis:
            self._table_basis, self._table = basis, msgspec.Raw(msgspec.json.encode(public_table(state)))
        return self._table


def _can_be_shown(hand: Hand) -> bool:
    return hand.position is not None and (hand.ending is None or hand.ending.status != "void")


def _person(who: Identity) -> dict[str, Any]:
    return {
        "name": who.name,
        "bot": who.player is None,
        "guest": who.guest,
        "level": who.level,
        "portrait": who.portrait,
    }


def _seat(state: TableState, occupant: Occupant, score: int) -> dict[str, Any]:
    return {
        **_person(occupant.who),
        "ready": occupant.ready,
        "autoplay": state.on_autoplay(occupant),
        "away": occupant.is_away,
        "dissolve": occupant.dissolve,
        "score": score,
    }


def _result(ending: Ending) -> dict[str, Any]:
    return {"status": ending.status} | ({"points": ending.points} if ending.status == "finished" else {})


def _ending(hand: Hand, ending: Ending, player: int | None) -> dict[str, Any] | None:
    if ending.status != "finished":
        return None
    accounts = [
        account and asdict(account) | {"balance": account.balance if who.player == player else None}
        for who, account in zip(hand.players, ending.accounts, strict=True)
    ]
    return {"sheet": ending.sheet, "escaped": ending.escaped, "accounts": accounts, "proof": proof_of(hand)}
