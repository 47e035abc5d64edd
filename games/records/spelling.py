"""Records as people type them: names in any letter case, and cards such as "10h", "♠A" and "大王".

A game's own types say which strings are names and which are cards, so every game gets this for nothing.
"""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial, reduce
from typing import Any, TypeAlias, TypeVar

from msgspec import inspect

from games.cards import BIG_JOKER, CARD_TITLE, LITTLE_JOKER, RANKS, Card
from games.contract import read_as
from games.refusals import Malformed

T = TypeVar("T")
_Respeller: TypeAlias = Callable[[object], object]

# Unicode normalisation can take quadratic time, and make a string 18 times as long.
LONGEST_STRING = 256
LONGEST_LIST = 10_000  # and the most keys in an object

CONFLICT = object()  # stands for the values of a key that is given twice, differently

_SUIT_SPELLINGS = {
    "S": ("s", "♠", "♤", "黑桃"),
    "H": ("h", "♥", "♡", "红桃", "红心", "紅桃", "紅心"),
    "C": ("c", "♣", "♧", "梅花", "草花"),
    "D": ("d", "♦", "♢", "方块", "方片", "方塊"),
}
_RANK_SPELLINGS = {rank.lower(): rank for rank in RANKS} | {"10": "T"}
_CARDS: Mapping[str, Card] = {
    spelling: rank + suit
    for typed_rank, rank in _RANK_SPELLINGS.items()
    for suit, signs in _SUIT_SPELLINGS.items()
    for sign in signs
    for spelling in (typed_rank + sign, sign + typed_rank)
} | {"lj": LITTLE_JOKER, "小王": LITTLE_JOKER, "bj": BIG_JOKER, "大王": BIG_JOKER}
_EITHER_JOKER = {"joker", "jk", "王", "🃏"}
# Spaces, and the marks with which a phone's keyboard makes a suit sign an emoji.
_UNSEEN = dict.fromkeys(map(ord, " \t\ufe0e\ufe0f"))


def fold(text: str) -> str:
    """Lower case, without spaces, and with a Chinese keyboard's full-width letters made plain."""
    if text.isascii() and text.isalnum():
        return text.lower()  # nearly always, and several times quicker
    if len(text) > LONGEST_STRING:
        return text  # it names nothing, however it is spelled
    return unicodedata.normalize("NFKC", text).casefold().translate(_UNSEEN)


def read_card(text: str) -> Card:
    _check_length(text)
    if card := _CARDS.get(fold(text)):
        return card
    if fold(text) in _EITHER_JOKER:
        raise Malformed(f"{text[:12]!r} could be either joker; write {LITTLE_JOKER} or {BIG_JOKER}")
    if "\N{REPLACEMENT CHARACTER}" in text:
        raise Malformed("a card has bytes that cannot be read; save the file as UTF-8")
    raise Malformed(f"unknown card {text[:12]!r}")


def _check_length(data: T) -> T:
    if isinstance(data, str) and len(data) > LONGEST_STRING:
        raise Malformed(f"the string {data[:12]!r}… is longer than {LONGEST_STRING} characters")
    if isinstance(data, (list, dict)) and len(data) > LONGEST_LIST:
        raise Malformed(f"a list or an object has more than {LONGEST_LIST:,} items")
    return data


def gather(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """A dictionary in which no value silently replaces another."""
    gathered: dict[str, Any] = {}
    for key, value in pairs:
        gathered[key] = CONFLICT if key in gathered and gathered[key] != value else value
    return gathered


def read_loosely(what: str, data: object, kind: type[T]) -> T:
    """Like `read_as`, for any of the spellings."""
    try:
        respelled = _respeller_of(kind)(data)  # type: ignore[arg-type]  # types are hashable
    except Malformed as error:
        raise Malformed(f"{what}: {error}") from None
    return read_as(what, respelled, kind)


@cache
def _respeller_of(kind: Any) -> _Respeller:
    return _respeller(inspect.type_info(kind))


def _respeller(shape: inspect.Type) -> _Respeller:
    """What does not fit the shape is left as it is, for `read_as` to name."""
    match shape:
        case inspect.Metadata(extra_json_schema={"title": title}) if title == CARD_TITLE:
            return lambda data: read_card(data) if isinstance(data, str) else data
        case inspect.Metadata(type=inner):
            return _respeller(inner)
        case inspect.LiteralType(values=values):
            return _choice_respeller(values)
        case inspect.EnumType(cls=members):
            return _choice_respeller(member.value for member in members)
        case inspect.CollectionType(item_type=inner):
            each = _respeller(inner)
            return lambda data: list(map(each, _check_length(data))) if isinstance(data, list) else data
        case inspect.TupleType(item_types=inners):
            return partial(_respell_tuple, [*map(_respeller, inners)])
        case inspect.StructType():
            return _Structs([shape]).respell
        case inspect.UnionType(types=choices):
            structs = [choice for choice in choices if isinstance(choice, inspect.StructType)]
            steps = [_respeller(choice) for choice in choices if not isinstance(choice, inspect.StructType)]
            steps += [_Structs(structs).respell] if structs else []
            return lambda data: reduce(lambda so_far, step: step(so_far), steps, data)
    return _check_length


def _choice_respeller(choices: Iterable[object]) -> _Respeller:
    names = [choice for choice in choices if isinstance(choice, str)]
    spellings = {typed: card for typed, card in _CARDS.items() if card in names}
    spellings |= {fold(name): name for name in names}
    return lambda data: (
        spellings.get(fold(_check_length(data)), data)
        if isinstance(data, str) and data not in names
        else data
    )


def _respell_tuple(steps: list[_Respeller], data: object) -> object:
    if isinstance(data, list) and len(data) == len(steps):
        return [step(item) for step, item in zip(steps, data, strict=True)]
    return data


class _Structs:
    """One struct, or several that a tag tells apart."""

    def __init__(self, choices: list[inspect.StructType]) -> None:
        self._tag_field = choices[0].tag_field
        self._choices = {
            fold(str(choice.tag)): (choice.tag, {f.encode_name: _respeller(f.type) for f in choice.fields})
            for choice in choices
        }

    def respell(self, data: object) -> object:
        if not isinstance(data, dict):
            return data
        given = gather((fold(key), value) for key, value in _check_length(data).items())
        respelled: dict[str, object] = {}
        _, fields = next(iter(self._choices.values()))
        if self._tag_field:
            respelled[self._tag_field], fields = self._choose(given, self._tag_field)
        for name, step in fields.items():
            if fold(name) in given:
                respelled[name] = step(_one_value(given, name))
        return respelled

    def _choose(self, given: dict[str, Any], tag_field: str) -> tuple[object, dict[str, _Respeller]]:
        tag = _check_length(_one_value(given, tag_field))
        if isinstance(tag, str | int) and (choice := self._choices.get(fold(str(tag)))):
            return choice
        found = "missing" if tag is None else f"{tag!r:.40}"
        raise Malformed(f"`{tag_field}` is {found}; it must be one of {', '.join(self._choices)}")


def _one_value(given: dict[str, Any], name: str) -> object:
    if (value := given.get(fold(name))) is CONFLICT:
        raise Malformed(f"`{name}` is given twice, with different values")
    return value
