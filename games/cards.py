"""Playing cards, written as rank then suit ("TS", "3D"), and the two jokers."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, TypeAlias

from msgspec import Meta

from games.refusals import Malformed

CARD_TITLE = "Card"  # tells the reader of records which of a game's strings are cards

Card: TypeAlias = Annotated[str, Meta(title=CARD_TITLE)]
Cards: TypeAlias = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "DCHS"  # low to high, where a game ranks them
LITTLE_JOKER = "LJ"  # 小王
BIG_JOKER = "BJ"  # 大王

JOKERS: Cards = (LITTLE_JOKER, BIG_JOKER)
PLAIN_DECK: Cards = tuple(rank + suit for rank in RANKS for suit in SUITS)
FULL_DECK: Cards = PLAIN_DECK + JOKERS

_KNOWN = frozenset(FULL_DECK)


def check_known(*groups: Iterable[Card]) -> None:
    """Raise ValueError for the first string that is no card."""
    for group in groups:
        for card in group:
            if card not in _KNOWN:
                raise ValueError(f"unknown card {card[:12]!r}")


class TooManyCopies(Malformed):
    """A deal has a card more often than its deck does."""

    def __init__(self, card: Card, dealt: int, in_deck: int) -> None:
        super().__init__(card, dealt, in_deck)
        self.card, self.dealt, self.in_deck = card, dealt, in_deck

    def __str__(self) -> str:
        if not self.in_deck:
            return f"deal: {self.card} is not in this game's deck"
        times = "twice" if self.dealt == 2 else f"{self.dealt} times"
        return f"deal: {self.card} is dealt {times}, and the deck for these seats has only {self.in_deck}"


def check_copies(dealt: Cards, deck: Cards) -> None:
    """Raise TooManyCopies unless the deck can supply the cards."""
    for card in Counter(dealt) - Counter(deck):
        raise TooManyCopies(card, dealt.count(card), deck.count(card))


def without(cards: Iterable[Card], taken: Iterable[Card]) -> Cards | None:
    """What is left of `cards`, or None if they lack any of `taken`. Twins count one by one."""
    left = list(cards)
    try:
        for card in taken:
            left.remove(card)
    except ValueError:
        return None
    return tuple(left)
