"""What leaves the server about a table. Each message is built up from what its reader may see."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType
from msgspec.structs import asdict, replace

from chaguan.tables.rules import access, engine, lineup, schedule, votes
from chaguan.tables.rules.events import score_key
from chaguan.tables.rules.policy import Policy, Role
from chaguan.tables.rules.state import Ending, Hand, Identity, Occupant, Score, TableState, Vote
from games.actions import Action
from games.contract import AnyGame
from games.shuffle import commitment

_encode = msgspec.json.Encoder().encode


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
            occupant and _seat(state, seat, occupant, points.get(score_key(occupant.who), 0))
            for seat, occupant in enumerate(state.seats)
        ],
        "players": [_person(who) for who in hand.players] if hand else [],
        "waiting": [_person(who) for who in state.waiting],
        "sizes": lineup.sizes(state),
        "started": state.started,
        "unseated": [{"id": player, "why": why} for player, why in state.unseated.items()],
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
        "boards": _boards(state.policy),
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


class _Reader(Struct, frozen=True, gc=False):
    seat: int | None
    dealt_seat: int | None
    controls: bool


_SPECTATOR = _Reader(seat=None, dealt_seat=None, controls=False)


class _State(Struct, tag="state", gc=False):
    """The message that docs/protocol.md describes. The fields up to `table` are the same for every reader."""

    seq: int
    hand: str | None
    to_act: tuple[int, ...]
    result: dict[str, Any] | None
    deadline: float | None
    table: Raw
    player: int | UnsetType | None
    seat: int | None
    dealt_seat: int | None
    controls: bool
    now: float
    nth: int = 0
    prepared: Action | None = None
    played_for: Sequence[dict[str, Any]] = ()
    escape_cost: int | None = None
    ending: dict[str, Any] | None = None
    view: Any = None


class Presenter:
    """Writes the `state` messages of one table, as JSON."""

    __slots__ = ("_common", "_game", "_readers", "_seq", "_shared", "_shared_at", "_table", "_table_basis")

    def __init__(self) -> None:
        self._seq = -1
        self._common: tuple[Any, ...] = ()
        self._game: AnyGame | None = None  # while there is a position to show
        self._table_basis: object = None
        self._table = Raw()
        self._shared = b""  # what every spectator is sent, up to their own id
        self._shared_at: float | None = None
        self._readers: dict[tuple[int | None, Role | None], _Reader] = {}

    def message(self, state: TableState, player: int | None, role: Role | None, now: float) -> bytes:
        reader = self._reader(state, player, role)
        if reader.dealt_seat is None and state.policy.boards and state.hand:
            return without_hand(state, player, role, now)  # a board is only for those who played it
        if reader is not _SPECTATOR:
            return self._write(state, player, reader, now)
        return self.for_spectators(state, now) + spectators_ending(player)

    def is_spectator(self, state: TableState, player: int | None, role: Role | None) -> bool:
        """Whether their message is `for_spectators`, and then their own `spectators_ending`."""
        return self._reader(state, player, role) is _SPECTATOR and not state.policy.boards

    def for_spectators(self, state: TableState, now: float) -> bytes:
        if state.seq != self._seq:
            self._follow(state)
        if now != self._shared_at:
            self._shared, self._shared_at = self._write(state, UNSET, _SPECTATOR, now)[:-1], now
        return self._shared

    def _reader(self, state: TableState, player: int | None, role: Role | None) -> _Reader:
        if state.seq != self._seq:
            self._follow(state)
        return self._readers.get((player, role)) or self._place(state, player, role)

    def _write(self, state: TableState, player: int | UnsetType | None, reader: _Reader, now: float) -> bytes:
        hand, seat, dealt = state.hand, reader.seat, reader.dealt_seat
        message = _State(*self._common, player, seat, dealt, reader.controls, now)  # type: ignore[call-arg]
        # Someone who has since taken the seat was not dealt its cards.
        own = dealt if dealt == seat else None
        if hand and own is not None:
            message.nth, message.prepared = hand.nth[own], hand.prepared.get(own)
            message.escape_cost = state.escape_cost(own)
        if hand and hand.moves_for and dealt is not None:  # also when they have lost the seat since
            message.played_for = _played_for(hand, dealt)
        if hand and hand.ending:
            message.ending = _ending(state, hand, hand.ending, player)
        with engine.must_succeed:
            if hand and self._game:
                message.view = self._game.view(hand.position, own)
            return _encode(message)

    def _follow(self, state: TableState) -> None:
        """A move seldom changes the table or who sits at it, so they are seldom worked out again."""
        hand = state.hand
        basis = (replace(state, hand=None, seq=0), hand and (hand.id, hand.players))
        if basis != self._table_basis:
            self._table_basis, self._table = basis, Raw(_encode(public_table(state)))
            self._readers.clear()
        is_timed = hand and hand.to_act and state.paused_at is None
        self._game = state.game if hand and _can_be_shown(hand) else None
        self._seq, self._shared_at = state.seq, None
        self._common = (
            state.seq,
            hand and hand.id,
            hand.to_act if hand else (),
            hand and hand.ending and _result(hand.ending),
            schedule.deadline(state, hand) if hand and is_timed else None,
            self._table,
        )

    def _place(self, state: TableState, player: int | None, role: Role | None) -> _Reader:
        controls = access.controls(state, player, role)
        reader = _Reader(state.seat_of(player), state.dealt_seat(player), controls)
        return self._readers.setdefault((player, role), _SPECTATOR if reader == _SPECTATOR else reader)


def spectators_ending(player: int | None) -> bytes:
    return b',"player":%b}' % _encode(player)


def without_hand(state: TableState, player: int | None, role: Role | None, now: float) -> bytes:
    """The `state` message of the table alone."""
    return Presenter().message(replace(state, hand=None), player, role, now)


def _can_be_shown(hand: Hand) -> bool:
    return hand.position is not None and (hand.ending is None or hand.ending.status != "void")


def _played_for(hand: Hand, seat: int) -> list[dict[str, Any]]:
    made = [each for each in hand.moves_for if each.seat == seat]
    return [{"nth": each.nth, "why": each.why, "action": hand.moves[each.index].action} for each in made]


def _boards(policy: Policy) -> dict[str, Any] | None:
    if not (count := len(policy.boards)):
        return None
    return {"numbers": policy.board_numbers or [*range(1, count + 1)], "of": policy.board_count or count}


def _person(who: Identity) -> dict[str, Any]:
    return {
        "id": who.player,
        "name": who.name,
        "bot": who.player is None,
        "guest": who.guest,
        "level": who.level,
        "portrait": who.portrait,
        "voice": who.speaks_as,
        "character": who.character,
    }


def _seat(state: TableState, seat: int, occupant: Occupant, score: int) -> dict[str, Any]:
    reason = state.autoplay_reason(occupant)
    return {
        **_person(occupant.who),
        "ready": occupant.ready,
        "sits_out": occupant.sits_out,
        "autoplay": reason is not None,
        "autoplay_reason": reason,
        "away": occupant.is_away,
        "dissolve": bool(state.vote and state.vote.result != "failed" and state.vote.answers[seat]),
        "score": score,
    }


def _score(score: Score) -> dict[str, Any]:
    who = score.who or Identity(int(score.key.split()[1]), score.name)
    figures = {"points": score.points, "hands": score.hands, "wins": score.wins}
    return {**_person(who), "seat": score.seat, **figures}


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


def _ending(state: TableState, hand: Hand, ending: Ending, player: object) -> dict[str, Any] | None:
    if ending.status != "finished":
        return None
    accounts = [
        account and asdict(account) | {"balance": account.balance if who.player == player else None}
        for who, account in zip(hand.players, ending.accounts, strict=True)
    ]
    proof = None if state.policy.boards else proof_of(hand)
    return {"sheet": ending.sheet, "escaped": ending.escaped, "accounts": accounts, "proof": proof}
