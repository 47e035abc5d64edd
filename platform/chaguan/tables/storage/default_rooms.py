"""The three rooms that each game starts with."""

from typing import Any

from django.db import connections

from chaguan.tables.models import Room
from games import registry

_TERMS: dict[str, dict[str, Any]] = {
    Room.Kind.PRACTICE: {"bots_after": 0, "strong_hints": True},
    Room.Kind.NOVICE: {"ranked": True, "rate": 10, "fee": 10, "least_balance": 100, "bots_after": 10},
    Room.Kind.MASTER: {"ranked": True, "rate": 50, "fee": 50, "least_balance": 2000, "bots_after": None},
}


def create_default_rooms(using: str = "default", **kwargs: Any) -> None:
    """Only for a game that has no room at all, so that an operator's changes stand."""
    if Room._meta.db_table not in connections[using].introspection.table_names():
        return  # migrated backwards, or only in part
    rooms = Room.objects.using(using)
    served = set(rooms.values_list("game", flat=True))
    rooms.bulk_create(
        [
            Room(
                slug=f"{game.slug}-{kind}",
                game=game.slug,
                kind=kind,
                seats=game.default_seats,
                turn_seconds=game.turn_seconds,
                **terms,
            )
            for game in registry.installed().values()
            if game.slug not in served
            for kind, terms in _TERMS.items()
        ],
        ignore_conflicts=True,
    )
