"""Views hide what they must: they name no hidden card, and do not depend on where the hidden cards lie."""

import re
from collections import Counter
from contextlib import suppress
from random import Random
from typing import Any

import msgspec

from games.cards import Card
from games.records import Illegal, read_record
from games.refusals import Malformed
from games.testkit.playing import Playing

_CARD = re.compile(r"(?<![A-Za-z0-9])(?:[2-9TJQKA][SHCD]|[LB]J)(?![A-Za-z0-9])")


def own_cards(playing: Playing) -> None:
    """The other checks trust `hidden_cards`, so it must at least hide what the others were dealt."""
    game, state = playing.game, playing.state
    held = {viewer: getattr(game.view(state, viewer), "cards", None) for viewer in _viewers(playing)}
    playing.require(None not in held.values(), "views", "a view must have `cards`, the viewer's own")
    playing.require(not held[None], "secrecy", "a spectator has `cards`")
    for viewer in held:
        others = Counter(card for seat, cards in held.items() if seat != viewer for card in cards or ())
        hides = others <= Counter(game.hidden_cards(state, viewer))
        playing.require(hides, "secrecy", f"hidden_cards leaves other seats' cards open to {_name(viewer)}")


def named_cards(playing: Playing) -> None:
    for viewer in _viewers(playing):
        try:
            view = msgspec.json.encode(playing.game.view(playing.state, viewer)).decode()
        except TypeError as error:
            raise playing.breach("views", f"a view cannot be sent as JSON: {error}") from None
        require_no_secret(playing, viewer, "the view", view)


def require_no_secret(playing: Playing, viewer: int | None, what: str, text: str, known: object = ()) -> None:
    # An option may name a card, such as the horse, and say nothing of where it lies.
    named = Counter(_CARD.findall(text)) - Counter(_cards_in(playing.options))
    leaked = _secrets(playing, viewer).intersection(named).difference(_cards_in(known))
    playing.require(not leaked, "secrecy", f"{what} shows {sorted(leaked)} to {_name(viewer)}")


def swapped_cards(playing: Playing, random: Random) -> None:
    """Had two hidden cards been dealt the other way round, a viewer must be told just the same."""
    game, dealt = playing.game, set(_cards_in(playing.deal))
    for viewer in _viewers(playing):
        secrets = sorted(_secrets(playing, viewer) & dealt)
        if len(secrets) < 2:
            continue
        one, other = random.sample(secrets, 2)
        # The swap is no test if it makes a move illegal, or puts a card where the rules show it.
        with suppress(Malformed, Illegal):
            swapped = _state_after_swap(playing, one, other)
            if sorted(game.hidden_cards(swapped, viewer)) == sorted(game.hidden_cards(playing.state, viewer)):
                same = _told(playing, swapped, viewer) == _told(playing, playing.state, viewer)
                playing.require(same, "secrecy", f"{_name(viewer)} can tell where {one} and {other} lie")


def _state_after_swap(playing: Playing, one: Card, other: Card) -> Any:
    partner = {one: other, other: one}
    record = playing.record.to_json()
    text = _CARD.sub(lambda card: partner.get(card[0], card[0]), msgspec.json.encode(record).decode())
    swapped = msgspec.json.decode(text) | {"options": record["options"]}
    return read_record(swapped, {playing.game.slug: playing.game}).states()[-1]


def _told(playing: Playing, state: Any, viewer: int | None) -> object:
    game = playing.game
    return (
        game.view(state, viewer),
        game.to_act(state),
        viewer is not None and game.escape_cost(state, viewer),
    )


def _secrets(playing: Playing, viewer: int | None) -> set[Card]:
    """The cards of which the viewer may have seen no copy."""
    dealt = Counter(_cards_in(playing.deal))
    hidden = Counter(playing.game.hidden_cards(playing.state, viewer))
    return {card for card, copies in hidden.items() if copies >= dealt[card]}


def _cards_in(value: object) -> list[Card]:
    return _CARD.findall(msgspec.json.encode(value).decode())


def _viewers(playing: Playing) -> list[int | None]:
    return [*playing.seats, None]


def _name(viewer: int | None) -> str:
    return "a spectator" if viewer is None else f"seat {viewer}"
