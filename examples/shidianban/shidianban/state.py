"""The values that a hand of 十点半 is made of."""

from msgspec import Struct

from games.actions import Action
from games.cards import Cards


class Options(Struct, frozen=True):
    five_small: bool = True  # 五小


class Deal(Struct, frozen=True):
    hands: tuple[Cards, ...]  # one card each, face down
    stock: Cards  # the rest of the deck, top first
    first: int


class Draw(Action, frozen=True, tag="draw"):
    """要牌"""


class Stand(Action, frozen=True, tag="stand"):
    """停牌"""


class State(Struct, frozen=True):
    options: Options
    stake: int
    hands: tuple[Cards, ...]  # the face-down card, then those drawn
    stock: Cards
    waiting: tuple[int, ...]  # the seats that have not finished, in playing order
    escaped: tuple[int, ...] = ()


class View(Struct, frozen=True):
    seat: int | None
    cards: Cards
    total: float | None  # of the viewer's own cards
    shown: tuple[Cards, ...]  # each seat's face-up cards
    face_down: tuple[bool, ...]  # whether the seat has one more
    waiting: tuple[int, ...]
    escaped: tuple[int, ...]
    stake: int


class SeatLine(Struct, frozen=True):
    """One line of the score sheet."""

    cards: Cards
    total: float
    kind: str
