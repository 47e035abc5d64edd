"""How a table asks the club or tournament that opened it, without importing their apps."""

from collections.abc import Callable, Collection, Mapping
from typing import Protocol

from chaguan.tables.rules.policy import Kind, Policy, Role


class Organiser(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def url(self) -> str:
        """Where its players go from a table."""

    def roles(self, player_ids: Collection[int]) -> Mapping[int, Role]:
        """Of those among them who belong to it."""

    def nicknames(self, player_ids: Collection[int]) -> Mapping[int, str]:
        """Of those among them who go by another name at its tables."""

    def check_new_table(self) -> None:
        """Raises a Refusal if it can have no more tables. Asked before a rematch, in its transaction."""


_finders: dict[Kind, Callable[[str], Organiser | None]] = {}


def register(kind: Kind, find_by_id: Callable[[str], Organiser | None]) -> None:
    _finders[kind] = find_by_id


def organiser_of(policy: Policy) -> Organiser | None:
    return _finders[policy.kind](policy.organiser) if policy.organiser else None


def roles(policy: Policy, player_ids: Collection[int]) -> Mapping[int, Role]:
    organiser = organiser_of(policy) if policy.sitters == "members" else None
    return organiser.roles(player_ids) if organiser else {}


def role_of(policy: Policy, player_id: int | None) -> Role | None:
    return None if player_id is None else roles(policy, [player_id]).get(player_id)
