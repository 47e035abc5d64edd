"""The rooms that each game starts with: three, and one for each preset that asks for it."""

from collections.abc import Iterator
from typing import Any

from django.db import connections

from chaguan.tables.models import Room
from games import registry
from games.contract import AnyGame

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
    new_games = [game for game in registry.installed().values() if game.slug not in served]
    rooms.bulk_create([room for game in new_games for room in _rooms_of(game)], ignore_conflicts=True)


def _rooms_of(game: AnyGame) -> Iterator[Room]:
    def room(slug: str, kind: str, **terms: Any) -> Room:
        terms |= {"seats": game.default_seats, "turn_seconds": game.turn_seconds, **_TERMS[kind]}
        return Room(slug=f"{game.slug}-{slug}", game=game.slug, kind=kind, **terms)

    yield from (room(kind, kind) for kind in _TERMS)
    for preset in game.presets:
        if preset.room:
            yield room(preset.slug, Room.Kind.PRACTICE, options=dict(preset.options))
