"""Which cards make a play, and which play beats which. Suits never count."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum

from msgspec import Struct

from games.cards import BIG_JOKER, LITTLE_JOKER, PLAIN_DECK, Card, Cards

RANK_ORDER = "3456789TJQKA2"
ACE, TWO, LITTLE, BIG = 11, 12, 13, 14
RANK: Mapping[Card, int] = {card: RANK_ORDER.index(card[0]) for card in PLAIN_DECK} | {
    LITTLE_JOKER: LITTLE,
    BIG_JOKER: BIG,
}


class Kind(StrEnum):
    SINGLE = "single"  # 单张
    PAIR = "pair"  # 对子
    TRIPLE = "triple"  # 三张
    FULL_HOUSE = "full_house"  # 三连二
    STRAIGHT = "straight"  # 顺子
    PAIR_RUN = "pair_run"  # 连对
    TRIPLE_RUN = "triple_run"  # 连三张
    BUTTERFLY = "butterfly"  # 蝴蝶
    BOMB = "bomb"  # 炸弹
    JOKER_BOMB = "joker_bomb"  # 天王炸弹


SETS = {1: Kind.SINGLE, 2: Kind.PAIR, 3: Kind.TRIPLE}  # any more of one rank are a bomb
RUNS = {1: (Kind.STRAIGHT, 5), 2: (Kind.PAIR_RUN, 3), 3: (Kind.TRIPLE_RUN, 3)}  # width: kind, least length
BUTTERFLY_SIZE = 15
_BOMBS = (Kind.BOMB, Kind.JOKER_BOMB)


class Combination(Struct, frozen=True):
    kind: Kind
    size: int
    rank: int  # the rank that decides between two of a kind

    @property
    def is_bomb(self) -> bool:
        return self.kind in _BOMBS

    def beats(self, other: "Combination") -> bool:
        if self.is_bomb or other.is_bomb:
            return self._force() > other._force()
        return (self.kind, self.size) == (other.kind, other.size) and self.rank > other.rank

    def _force(self) -> tuple[bool, bool, int, int]:
        return (self.kind is Kind.JOKER_BOMB, self.kind is Kind.BOMB, self.size, self.rank)


def in_order(cards: Iterable[Card]) -> Cards:
    """Low to high."""
    return tuple(sorted(cards, key=lambda card: (RANK[card], card)))


def classify(cards: Cards) -> Combination | None:
    size, ranks = len(cards), [RANK[card] for card in cards]
    if len(set(ranks)) == 1:
        return Combination(SETS.get(size, Kind.BOMB), size, ranks[0])
    counts = Counter(ranks)
    widths = sorted(counts.values())
    if counts == {LITTLE: 2, BIG: 2}:
        return Combination(Kind.JOKER_BOMB, size, BIG)
    if widths == [2, 3]:
        return Combination(Kind.FULL_HOUSE, size, max(counts, key=counts.__getitem__))
    for width, (kind, least_length) in RUNS.items():
        if set(widths) == {width} and len(counts) >= least_length and _is_run(counts):
            return Combination(kind, size, max(counts))
    return _butterfly(counts) if size == BUTTERFLY_SIZE else None


def _is_run(ranks: Collection[int]) -> bool:
    return max(ranks) <= ACE and max(ranks) - min(ranks) == len(ranks) - 1


def _butterfly(counts: Counter[int]) -> Combination | None:
    # The two runs may share ranks, so the triples are tried and taken out, not read off the counts.
    for top in range(ACE, 1, -1):
        triples = Counter(dict.fromkeys(range(top - 2, top + 1), 3))
        pairs = counts - triples
        if triples <= counts and set(pairs.values()) == {2} and _is_run(pairs):
            return Combination(Kind.BUTTERFLY, BUTTERFLY_SIZE, top)
    return None
