"""A hand under test, and the way in which a check fails."""

import json
from copy import deepcopy
from typing import Any

from msgspec import Struct

from games.actions import Action, Escape
from games.contract import AnyGame
from games.records import Move, Record
from games.refusals import Refusal


class Breach(AssertionError):
    """A game has broken the part of the contract that `check` names."""

    def __init__(self, check: str, detail: str) -> None:
        super().__init__(f"{check}: {detail}")
        self.check = check


class Playing:
    def __init__(self, game: AnyGame, options: Struct, stake: int, deal: Struct) -> None:
        self.game, self.options, self.stake, self.deal = game, options, stake, deal
        self.moves: list[Move] = []
        self.state = game.start(deal, options, stake)
        self.seats = range(game.seat_count(self.state))
        self.quoted_escapes: dict[int, int] = {}  # what each seat that escaped was told it would cost
        self._snapshot = deepcopy(self.state)

    @property
    def record(self) -> Record:
        return Record(self.game, self.options, self.stake, self.deal, tuple(self.moves))

    def breach(self, check: str, detail: str) -> Breach:
        return Breach(check, f"{detail}\nThe hand so far: {json.dumps(self.record.to_json())}")

    def require(self, holds: object, check: str, detail: str) -> None:
        if not holds:
            raise self.breach(check, detail)

    def attempt(self, seat: int, action: Action) -> Any:
        """The state that the action would lead to, or a Refusal. Either way, the present state must stand."""
        try:
            return self.game.act(self.state, seat, action)
        except Refusal:
            raise
        except Exception as error:
            raise self.breach(
                "refusals", f"seat {seat}'s {action} raised {error!r}, not a Refusal"
            ) from error
        finally:
            self.require(self.state == self._snapshot, "purity", f"seat {seat}'s {action} changed the state")

    def legal(self, check: str, seat: int, action: Action) -> Action:
        self.require(not isinstance(action, Escape), check, f"seat {seat} is made to escape")
        try:
            self.attempt(seat, action)
        except Refusal as refusal:
            raise self.breach(check, f"seat {seat}'s {action} is refused: {refusal}") from None
        return action

    def make(self, move: Move) -> None:
        if isinstance(move.action, Escape):
            self.quoted_escapes[move.seat] = self.game.escape_cost(self.state, move.seat) or 0
        self.state = self.attempt(move.seat, move.action)
        self._snapshot = deepcopy(self.state)
        self.moves.append(move)
