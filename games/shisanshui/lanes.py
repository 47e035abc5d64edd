"""What the cards of one 十三水 lane make, jokers and twins included."""

from functools import lru_cache
from itertools import combinations, combinations_with_replacement

from msgspec.structs import replace

from games.cards import JOKERS, RANKS, SUITS, Cards
from games.lanes.hands import Lane
from games.lanes.ranks import best_suit, is_one_suit, ranks_by_weight, run_height, shape, top_suit

# Low to high, with each type's value as the head, middle and back.
LANE_VALUES = {
    "high_cards": (1, 1, 1),  # 单张
    "pair": (1, 1, 1),  # 一对
    "two_pairs": (0, 1, 1),  # 两对
    "three": (3, 1, 1),  # 三条; 三尖刀 in the head
    "straight": (0, 1, 1),  # 顺子
    "flush": (0, 1, 1),  # 同花
    "full_house": (0, 2, 1),  # 葫芦
    "four": (0, 8, 4),  # 炸弹
    "straight_flush": (0, 10, 5),  # 同花顺
    "five": (0, 20, 10),  # 五同, a house rule
}
_TYPE_ORDER = {kind: order for order, kind in enumerate(LANE_VALUES)}


def evaluate(cards: Cards, five_of_a_kind: bool = False) -> Lane:
    naturals = tuple(sorted(card for card in cards if card not in JOKERS))
    jokers = len(cards) - len(naturals)
    if five_of_a_kind and len(cards) == 5 and len(shape(naturals)) == 1:
        return _five(naturals, jokers)
    return _best_filling(naturals, jokers) if jokers else _plain(cards, natural=True)


def _five(naturals: Cards, jokers: int) -> Lane:
    """Only here may a joker stand for a card that is already in its lane."""
    of_the_rank = sorted((naturals[0][0] + suit for suit in SUITS[::-1]), key=naturals.count)
    lane = _lane("five", (not jokers, *ranks_by_weight(naturals)))
    return replace(lane, stand_ins=tuple(of_the_rank[:jokers]))


@lru_cache(maxsize=4096)
def _best_filling(naturals: Cards, jokers: int) -> Lane:
    """Each joker stands for whichever card makes the lane highest, other than one already in it."""
    lanes = (
        replace(_plain(naturals + stand_ins, natural=False), stand_ins=stand_ins)
        for stand_ins in _fillings(naturals, jokers)
    )
    return max(lanes, key=lambda lane: lane.strength)


def _fillings(naturals: Cards, jokers: int) -> list[Cards]:
    """The stand-ins worth trying: for each choice of ranks, the best free suits, or the suit of a flush."""
    free = {rank: [rank + suit for suit in SUITS[::-1] if rank + suit not in naturals] for rank in RANKS}
    fillings = []
    for ranks in combinations_with_replacement(RANKS[::-1], jokers):
        cards = tuple(card for rank in dict.fromkeys(ranks) for card in free[rank][: ranks.count(rank)])
        if len(cards) == jokers:
            fillings.append(cards)
    if is_one_suit(naturals):
        suited = [rank + naturals[0][1] for rank in RANKS]
        fillings += combinations([card for card in suited if card not in naturals], jokers)
    return fillings


def _plain(cards: Cards, natural: bool) -> Lane:
    ranks = ranks_by_weight(cards)
    if len(cards) == 5 and is_one_suit(cards):
        # No card has more than one twin, so these are never a three or a four.
        if height := run_height(cards):
            return _lane("straight_flush", (natural, height), top_suit(cards))
        pairs = len(cards) - len(ranks)
        return _lane("flush", (pairs, *ranks), top_suit(cards))
    match shape(cards):
        case (4, 1):
            return _lane("four", (natural, ranks[0]))
        case (3, 2):
            return _lane("full_house", ranks)
        case (3, *_):
            return _lane("three", ranks[:1])
        case (2, 2, 1):
            return _lane("two_pairs", ranks, best_suit(cards, ranks[0]))
        case (2, *_):
            return _lane("pair", ranks, best_suit(cards, ranks[0]))
        case (1, 1, 1):
            return _lane("high_cards", ranks)
    if height := run_height(cards):
        return _lane("straight", (height,), top_suit(cards))
    return _lane("high_cards", ranks)


def _lane(kind: str, ranks: tuple[int, ...], suit: int = 0) -> Lane:
    return Lane(kind, (_TYPE_ORDER[kind], *ranks), suit)
