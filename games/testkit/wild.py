"""Actions that are well formed but follow no rule, made up from a game's own types."""

from functools import cache
from random import Random
from typing import Any

from msgspec import inspect

from games.actions import Action, Escape
from games.cards import CARD_TITLE, FULL_DECK
from games.contract import AnyGame
from games.refusals import Malformed

_NUMBERS = (-1, 0, 1, 1, 2, 2, 3, 3, 4, 10**30)
_LENGTHS = (0, 1, 1, 2, 2, 3, 3, 4, 5)
_shape = cache(inspect.type_info)


def wild_action(game: AnyGame, view: Any, random: Random) -> Action:
    cards = view.cards if view.cards and random.random() < 0.8 else FULL_DECK
    try:
        return game.read_action(_make(_shape(game.action_type), cards, random))
    except Malformed:  # a constraint or a type that is not known here
        return Escape()


def _make(shape: inspect.Type, cards: tuple[str, ...], random: Random) -> object:
    match shape:
        case inspect.Metadata(extra_json_schema={"title": title}) if title == CARD_TITLE:
            return random.choice(cards)
        case inspect.Metadata(type=inner):
            return _make(inner, cards, random)
        case inspect.UnionType(types=choices):
            return _make(random.choice(choices), cards, random)
        case inspect.CollectionType(item_type=inner):
            return [_make(inner, cards, random) for _ in range(random.choice(_LENGTHS))]
        case inspect.TupleType(item_types=inners):
            return [_make(inner, cards, random) for inner in inners]
        case inspect.StructType(fields=fields, tag_field=tag_field, tag=tag):
            made = {field.encode_name: _make(field.type, cards, random) for field in fields}
            return {**made, tag_field: tag} if tag_field else made
    return random.choice(_plain_values(shape))


def _plain_values(shape: inspect.Type) -> tuple[object, ...]:
    match shape:
        case inspect.BoolType():
            return (False, True)
        case inspect.IntType() | inspect.FloatType():
            return _NUMBERS
        case inspect.StrType():
            return ("", "?")
        case inspect.LiteralType(values=values):
            return values
        case inspect.EnumType(cls=members):
            return tuple(member.value for member in members)
    return (None,)
