"""What a seat can do. Each game adds its own actions to the one that all share."""

from msgspec import Struct


class Action(Struct, frozen=True, tag_field="type"):
    """One seat's move. Subclasses give a `tag`, which is the action's `type` in JSON."""


class Escape(Action, frozen=True, tag="escape"):
    """逃跑: leaving while the hand still needs the seat."""
