"""What accounts ask of the apps above them, which answer in a module named `personal_data`."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.db.models import QuerySet

from accounts.models import Player

_ROWS_AT_ONCE = 1000
Rows = Callable[[Player], Iterable[Any]]

# The sections of a player's download, by name. Each gives rows that can be written as JSON.
sections: dict[str, Rows] = {}
# Each gives a sentence for everything that must be settled before the account can close.
obstacles: list[Callable[[Player], Iterable[str]]] = []
# Each gives the address of a table whose running hand needs the player, if there is one.
running_hands: list[Callable[[Player], str | None]] = []


def section(name: str) -> Callable[[Rows], Rows]:
    def register(rows: Rows) -> Rows:
        sections[name] = rows
        return rows

    return register


def in_order(rows: QuerySet[Any], *fields: str, **expressions: Any) -> Iterator[dict[str, Any]]:
    """Their values, by key. A query a batch, so that no cursor stays open while a slow client reads."""
    values, last = rows.order_by("pk").values("pk", *fields, **expressions), 0
    while batch := list(values.filter(pk__gt=last)[:_ROWS_AT_ONCE]):
        for row in batch:
            last = row.pop("pk")
            yield row


def table_that_needs(player: Player) -> str | None:
    return next(filter(None, (ask(player) for ask in running_hands)), None)
