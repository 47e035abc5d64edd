"""What leaves the server about a table. Each message is built up from what its reader may see."""

from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from chaguan.tables.rules import access, engine, schedule, votes
from chaguan.tables.rules.events import score_key
from chaguan.tables.rules.policy import Role
from chaguan.tables.rules.state import Ending, Hand, Identity, Occupant, Score, TableState, Vote
from games.shuffle import commitment

MOVES_FOR_SHOWN = 8


def public_table(state: TableState) -> dict[str, Any]:
    hand = state.hand
    points = {score.key: score.points for score in state.scores}
    return {
        "id": state.id,
        "game": state.game_slug,
        "kind": state.policy.kind,
        "room": state.room,
        "code": state.code,
        "match": state.match,
        "opened_at": state.opened_at,
        "playing": state.live_hand is not None,
        "seats": [
            occupant and _seat(state, seat, occupant, points.get(score_key(occupant.who, seat), 0))
            for seat, occupant in enumerate(state.seats)
        ],
        "players": [_person(who) for who in hand.players] if hand else [],
        "waiting": [_person(who) for who in state.waiting],
        "host": state.host,
        "terms": asdict(state.terms),
        "next_options": state.next_options,
        "away_limit": schedule.away_limit(state),
        "leaving": "escape" if state.allows_escape else "bot_finishes",
        "deal_at": schedule.deal_at(state),
        "paused": state.paused_at is not None,
        "paused_until": schedule.pause_ends_at(state),
        "can_dissolve": state.policy.hosted and not state.closed,
        "vote": state.vote and _vote(state, state.vote),
        "hands_played": state.hands_played,
        "hands_ended": state.hands_ended,
        "redeals": hand.redeals if hand else 0,
        "scores": [_score(score) for score in state.scores],
        "commitment": commitment(state.seed),
        "closed": state.closed,
        "can_rematch": state.can_rematch,
        "next": state.next_table,
    }


def proof_of(hand: Hand) -> dict[str, Any]:
    """Only for a finished hand: the seed gives away every card."""
    return {
        "commitment": commitment(hand.seed),
        "seed": hand.seed,
        "entropy": list(hand.entropy),
        "redeals": hand.redeals,
    }


class Presenter:
    """Writes the `state` messages of one table."""

    __slots__ = ("_common", "_seq", "_table", "_table_basis", "_viewers")

    def __init__(self) -> None:
        self._seq = -1
        self._common: dict[str, Any] = {}
        self._table_basis: object = None
        self._table = msgspec.Raw()
        self._viewers: dict[tuple[int | None, Role | None], tuple[int | None, int | None, bool]] = {}

    def message(self, state: TableState, player: int | None, role: Role | None, now: float) -> str:
        if state.seq != self._seq:
            self._follow(state)
        hand = state.hand
        seat, dealt, controls = self._viewers.get((player, role)) or self._place(state, player, role)
        if dealt is None and hand and state.policy.boards:  # a board is only for those who played it
            return Presenter().message(replace(state, hand=None), player, role, now)
        # Someone who has since taken the seat was not dealt its cards.
        own = dealt if dealt == seat else None
        ending = hand and hand.ending
        message = {
            **self._common,
            "player": player,
            "seat": seat,
            "dealt_seat": dealt,
            "controls": controls,
            "nth": hand.nth[own] if hand and own is not None else 0,
            "prepared": hand.prepared.get(own) if hand and own is not None else None,
            "played_for": _played_for(hand, own) if hand and hand.moves_for else (),
            "now": now,
            "escape_cost": None if own is None else state.escape_cost(own),
            "ending": _ending(state, hand, ending, player) if hand and ending else None,
        }
        with engine.must_succeed:
            message["view"] = state.game.view(hand.position, own) if hand and _can_be_shown(hand) else None
            return msgspec.json.encode(message).decode()

    def _follow(self, state: TableState) -> None:
        """A move seldom changes the table or who sits at it, so they are seldom worked out again."""
        hand = state.hand
        basis = (replace(state, hand=None, seq=0), hand and (hand.id, hand.players))
        if basis != self._table_basis:
            self._table_basis, self._table = basis, msgspec.Raw(msgspec.json.encode(public_table(state)))
            self._viewers.clear()
        self._seq = state.seq
        is_timed = hand and hand.to_act and state.paused_at is None
        self._common = {
            "type": "state",
            "seq": state.seq,
            "hand": hand and hand.id,
            "to_act": hand.to_act if hand else (),
            "result": hand and hand.ending and _result(hand.ending),
            "deadline": schedule.deadline(state, hand) if hand and is_timed else None,
            "table": self._table,
        }

    def _place(
        self, state: TableState, player: int | None, role: Role | None
    ) -> tuple[int | None, int | None, bool]:
        place = state.seat_of(player), state.dealt_seat(player), access.controls(state, player, role)
        self._viewers[player, role] = place
        return place


def _can_be_shown(hand: Hand) -> bool:
    return hand.position is not None and (hand.ending is None or hand.ending.status != "void")


def _played_for(hand: Hand, seat: int | None) -> list[dict[str, Any]]:
    latest = [each for each in hand.moves_for if each.seat == seat][-MOVES_FOR_SHOWN:]
    return [{"nth": each.nth, "why": each.why, "action": hand.moves[each.index].action} for each in latest]


def _person(who: Identity) -> dict[str, Any]:
    return {
        "id": who.player,
        "name": who.name,
        "bot": who.player is None,
        "guest": who.guest,
        "level": who.level,
        "portrait": who.portrait,
    }


def _seat(state: TableState, seat: int, occupant: Occupant, score: int) -> dict[str, Any]:
    reason = state.autoplay_reason(occupant)
    return {
        **_person(occupant.who),
        "ready": occupant.ready,
        "autoplay": reason is not None,
        "autoplay_reason": reason,
        "away": occupant.is_away,
        "dissolve": bool(state.vote and state.vote.result != "failed" and state.vote.answers[seat]),
        "score": score,
    }


def _score(score: Score) -> dict[str, Any]:
    number = int(score.key.split()[1])
    who = score.who or Identity(None if score.bot else number, score.name)
    seat = number if score.bot else None
    return {**_person(who), "seat": seat, "points": score.points, "hands": score.hands, "wins": score.wins}


def _vote(state: TableState, vote: Vote) -> dict[str, Any]:
    return {
        "number": vote.number,
        "seat": vote.seat,
        "until": schedule.vote_ends_at(state),
        "answers": vote.answers,
        "needed": votes.tally(state, vote).needed,
        "result": vote.result,
    }


def _result(ending: Ending) -> dict[str, Any]:
    return {"status": ending.status} | ({"points": ending.points} if ending.status == "finished" else {})


def _ending(state: TableState, hand: Hand, ending: Ending, player: int | None) -> dict[str, Any] | None:
    if ending.status != "finished":
        return None
    accounts = [
        account and asdict(account) | {"balance": account.balance if who.player == player else None}
        for who, account in zip(hand.players, ending.accounts, strict=True)
    ]
    proof = None if state.policy.boards else proof_of(hand)
    return {"sheet": ending.sheet, "escaped": ending.escaped, "accounts": accounts, "proof": proof}
