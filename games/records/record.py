"""Hand records: a deal and its actions as JSON, and the referee that replays them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from games import registry
from games.actions import Action
from games.advice import Strength
from games.contract import AnyGame, Outcome
from games.records.spelling import fold, read_loosely
from games.refusals import Malformed, Refusal


class Move(Struct, frozen=True, gc=False):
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


class _Seated(Struct):
    seat: int


def read_record(data: object, games: Mapping[str, AnyGame] | None = None) -> Record:
    """Make a record of parsed JSON, however it is spelled, or raise Malformed."""
    envelope = read_loosely("not a hand record", data, _Envelope)
    games = games or registry.installed()
    game = games.get(fold(envelope.game))
    if game is None:
        raise Malformed(f"unknown game {envelope.game[:40]!r}; installed are {', '.join(games)}")
    options = read_loosely("options", envelope.options, game.options_type)
    deal = read_loosely("deal", envelope.deal, game.deal_type)
    moves = tuple(_read_move(game, f"actions[{at}]", entry) for at, entry in enumerate(envelope.actions))
    return Record(game, options, envelope.stake, deal, moves)


def _read_move(game: AnyGame, where: str, entry: dict[str, Any]) -> Move:
    return Move(read_loosely(where, entry, _Seated).seat, read_loosely(where, entry, game.action_type))


def result_of(outcome: Outcome | None) -> dict[str, Any]:
    """The `result` of the public interface: the same from `chaguan replay`, the socket and the API."""
    if outcome is None:
        return {"status": "playing"}
    if outcome.status == "redeal":
        return {"status": "redeal"}
    return {"status": "finished", "points": list(outcome.points)}


def referee(data: object) -> dict[str, Any]:
    """The result of a record given as parsed JSON, whatever is wrong with it."""
    return _judge(data, lambda game, state: result_of(game.outcome(state)))


def hint(data: object) -> dict[str, Any]:
    """The strong bot's move for the lowest seat that must act. Where there is none, the record's result."""
    return _judge(data, _advise)


def invalid(error: Malformed) -> dict[str, Any]:
    return {"status": "invalid", "reason": str(error)}


def _judge(data: object, answer: Callable[[AnyGame, Any], dict[str, Any]]) -> dict[str, Any]:
    try:
        record = read_record(data)
        return answer(record.game, record.states()[-1])
    except Malformed as error:
        return invalid(error)
    except Illegal as error:
        return {"status": "illegal", "at": error.at, "code": error.refusal.code, "reason": str(error.refusal)}


def _advise(game: AnyGame, state: Any) -> dict[str, Any]:
    if not (seats := game.to_act(state)):
        return result_of(game.outcome(state))
    action = game.advisor.choose(game.view(state, seats[0]), Strength.STRONG)
    return {"action": Move(seats[0], action).to_json()}
