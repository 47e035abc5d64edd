"""Ranks and suits as numbers, and the runs that ranks make."""

from collections import Counter
from collections.abc import Iterable, Mapping

from games.cards import PLAIN_DECK, RANKS, SUITS, Card, Cards

KING, ACE = 13, 14
SPADES = SUITS.index("S")
RANK: Mapping[Card, int] = {card: RANKS.index(card[0]) + 2 for card in PLAIN_DECK}
SUIT: Mapping[Card, int] = {card: SUITS.index(card[1]) for card in PLAIN_DECK}


def in_order(cards: Iterable[Card]) -> Cards:
    """High to low, jokers first."""
    return tuple(
        sorted(cards, key=lambda card: (RANK.get(card, ACE + 1), SUIT.get(card, 0), card), reverse=True)
    )


def ranks_by_weight(cards: Cards) -> tuple[int, ...]:
    """Each rank once: the most often held first, and the higher first among equals."""
    counts = Counter(RANK[card] for card in cards)
    return tuple(sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True))


def shape(cards: Cards) -> tuple[int, ...]:
    """How many are held of each rank, most first: a full house is (3, 2)."""
    return tuple(sorted(Counter(RANK[card] for card in cards).values(), reverse=True))


def run_height(cards: Cards) -> int | None:
    """A number that orders the runs of one length, or None if the cards are no run.

    The ace may be low, and that run is the second highest: above the king's, below the other ace's.
    """
    ranks = sorted(RANK[card] for card in cards)
    if ranks == list(range(ranks[0], ranks[0] + len(ranks))):
        return ACE + 1 if ranks[-1] == ACE else ranks[-1]
    return ACE if ranks == [*range(2, len(ranks) + 1), ACE] else None


def is_one_suit(cards: Cards) -> bool:
    return len({SUIT[card] for card in cards}) == 1


def best_suit(cards: Cards, rank: int) -> int:
    return max(SUIT[card] for card in cards if RANK[card] == rank)


def top_suit(cards: Cards) -> int:
    """The suit of the top card, which in an ace-low run is still the ace."""
    return best_suit(cards, max(RANK[card] for card in cards))
