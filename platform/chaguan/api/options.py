"""A game's rule options as a serializer field, whose schema follows from what the installed games declare."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from msgspec import inspect
from rest_framework import serializers

from games import registry
from games.contract import AnyGame
from games.options import Option, options_of

_JSON_TYPES = {
    inspect.BoolType: "boolean",
    inspect.IntType: "integer",
    inspect.FloatType: "number",
    inspect.StrType: "string",
}


def _game_schema(game: AnyGame) -> dict[str, Any]:
    properties = {option.key: _option_schema(game, option) for option in options_of(game.options_type)}
    return {"type": "object", "title": game.slug, "properties": properties}


def _option_schema(game: AnyGame, option: Option) -> dict[str, Any]:
    schema = {
        "title": game.option_labels[option.name],
        "description": game.option_notes.get(option.name),
        "type": _JSON_TYPES.get(type(option.kind)),
        "enum": list(option.values) if option.is_choice else None,
        "default": option.default,
    }
    return {key: value for key, value in schema.items() if value is not None}


@extend_schema_field({"type": "object", "anyOf": [*map(_game_schema, registry.installed().values())]})
class OptionsField(serializers.DictField):
    """It checks no more than a DictField does: only the game can judge its options."""
