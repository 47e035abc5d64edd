"""The contract for bots, hints and reviews. They get a seat's view, never the state, so they cannot cheat."""

from abc import ABC, abstractmethod
from enum import StrEnum
from typing import Generic, TypeVar

from msgspec import Struct

from games.actions import Action

ViewT = TypeVar("ViewT", bound=Struct)


class Strength(StrEnum):
    PLAIN = "plain"
    SOUND = "sound"
    STRONG = "strong"


class Remark(Struct, frozen=True):
    """A reviewer's word on one move (复盘). Values, where known, are expected points at a stake of 1."""

    best: Action
    best_value: float | None = None
    played_value: float | None = None


class Advisor(ABC, Generic[ViewT]):
    """The same view always gets the same advice. It is worked out in another process, with bounded work."""

    @abstractmethod
    def suggest(self, view: ViewT, strength: Strength) -> list[Action]:
        """Legal actions for a seat that must act, best first; at least one."""

    def choose(self, view: ViewT, strength: Strength) -> Action:
        """A bot's move. Override it where one move is cheaper to find than a list."""
        return self.suggest(view, strength)[0]

    def review(self, view: ViewT, action: Action) -> Remark | None:
        """A remark on the action that was taken from this view, or None if there is nothing to say."""
        return None
