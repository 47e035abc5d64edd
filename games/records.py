"""Hand records: a deal and its actions as JSON, and the referee that replays them."""

from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from games import registry
from games.actions import Action
from games.contract import AnyGame, Outcome
from games.refusals import Malformed, Refusal


class Move(Struct, frozen=True):
    seat: int
    action: Action

    def to_json(self) -> dict[str, Any]:
        return {"seat": self.seat, **msgspec.to_builtins(self.action)}


class Illegal(Exception):
    """The record's action number `at` is against the rules."""

    def __init__(self, at: int, refusal: Refusal) -> None:
        super().__init__(f"action {at}: {refusal}")
        self.at = at
        self.refusal = refusal


@dataclass(frozen=True)
class Record:
    game: AnyGame
    options: Struct
    stake: int
    deal: Struct
    moves: tuple[Move, ...]

    def states(self) -> list[Any]:
        """The state before each move, and after the last. Raises Malformed or Illegal."""
        states = [self.game.start(self.deal, self.options, self.stake)]
        for at, move in enumerate(self.moves):
            try:
                states.append(self.game.act(states[-1], move.seat, move.action))
            except Refusal as refusal:
                raise Illegal(at, refusal) from None
        return states

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game.slug,
            "options": msgspec.to_builtins(self.options),
            "stake": self.stake,
            "deal": msgspec.to_builtins(self.deal),
            "actions": [move.to_json() for move in self.moves],
        }


class _Envelope(Struct):
    game: str
    deal: dict[str, Any]
    actions: list[dict[str, Any]]
    options: dict[str, Any] = {}
    stake: Annotated[int, Meta(ge=1, le=10**9)] = 1


def read_record(data: object) -> Record:
    """Make a record of parsed JSON, or raise Malformed."""
    try:
        envelope = msgspec.convert(data, _Envelope)
    except msgspec.ValidationError as error:
        raise Malformed(f"not a hand record: {error}") from None
    game = registry.installed().get(envelope.game)
    if game is None:
        raise Malformed(f"unknown game {envelope.game[:40]!r}")
    options, deal = game.read_options(envelope.options), game.read_deal(envelope.deal)
    moves = tuple(_read_move(game, at, entry) for at, entry in enumerate(envelope.actions))
    return Record(game, options, envelope.stake, deal, moves)


def _read_move(game: AnyGame, at: int, entry: dict[str, Any]) -> Move:
    try:
        if type(entry.get("seat")) is not int:
            raise Malformed("`seat` must be a whole number")
        return Move(entry["seat"], game.read_action(entry))
    except Malformed as error:
        raise Malformed(f"actions[{at}]: {error}") from None


def result_of(outcome: Outcome | None) -> dict[str, Any]:
    """The `result` of the public interface: the same from `chaguan replay`, the socket and the API."""
    if outcome is None:
        return {"status": "playing"}
    if outcome.status == "redeal":
        return {"status": "redeal"}
    return {"status": "finished", "points": list(outcome.points)}


def referee(data: object) -> dict[str, Any]:
    """The result of a record given as parsed JSON, whatever is wrong with it."""
    try:
        record = read_record(data)
        return result_of(record.game.outcome(record.states()[-1]))
    except Malformed as error:
        return {"status": "invalid", "reason": str(error)}
    except Illegal as error:
        return {"status": "illegal", "at": error.at, "code": error.refusal.code, "reason": str(error.refusal)}
