"""The lanes and special hands of 八张."""

from games.cards import Cards
from games.lanes.hands import HEAD, Lane, Lanes, Rules, Special
from games.lanes.ranks import ACE, best_suit, is_one_suit, ranks_by_weight, run_height, shape, top_suit

# Low to high, with each type's value as the head, middle and back. There is no flush.
LANE_VALUES = {
    "high_cards": (1, 1, 1),  # 单牌
    "pair": (0, 1, 1),  # 对子; as the head it is worth its rank
    "straight": (0, 1, 1),  # 顺子
    "three": (0, 8, 4),  # 三张
    "straight_flush": (0, 10, 5),  # 同花顺
}
SPECIALS = (  # low to high
    "three_runs",  # 三顺, a 报到
    "four_pairs",  # 四对子, a 报到
    "bomb",  # 炸弹, a 报到
    "long_run",  # 连顺
    "three_straight_flushes",  # 三把同花顺
    "two_bombs",  # 二把炸弹
    "dragon",  # 一条龙
)


class BazhangRules(Rules):
    sizes = (2, 3, 3)

    def lane(self, cards: Cards) -> Lane:
        ranks = ranks_by_weight(cards)
        if len(cards) == 3 and (height := run_height(cards)):
            return _lane("straight_flush" if is_one_suit(cards) else "straight", (height,), top_suit(cards))
        match shape(cards)[0]:
            case 3:
                return _lane("three", ranks)
            case 2:
                return _lane("pair", ranks, best_suit(cards, ranks[0]))
        return _lane("high_cards", ranks)

    def value(self, lane: Lane, position: int) -> int:
        if (lane.kind, position) == ("pair", HEAD):
            return lane.order[1]
        return LANE_VALUES[lane.kind][position]

    def card_special(self, cards: Cards) -> Special | None:
        if height := run_height(cards):
            if is_one_suit(cards):
                return _special("dragon", 60, height, top_suit(cards))
            return _special("long_run", min(height, ACE), height, top_suit(cards))
        match shape(cards):
            case (4, 4):
                return _special("two_bombs", 50, ranks_by_weight(cards)[0])
            case (4, *_):
                return _declared("bomb", 8)
            case (2, 2, 2, 2):
                return _declared("four_pairs", 8)
        return None

    def lane_special(self, lanes: Lanes) -> Special | None:
        head, _, back = lanes
        head_run, middle_run, back_run = map(run_height, lanes)
        if not (head_run and middle_run and back_run):
            return None
        if is_one_suit(sum(lanes, ())):
            order = (back_run, middle_run, *ranks_by_weight(head), top_suit(back))
            return _special("three_straight_flushes", 30, *order)
        return _declared("three_runs", 5 if is_one_suit(back) else 3)


def _lane(kind: str, ranks: tuple[int, ...], suit: int = 0) -> Lane:
    return Lane(kind, (list(LANE_VALUES).index(kind), *ranks), suit)


def _special(kind: str, value: int, *tiebreak: int) -> Special:
    return Special(kind, (SPECIALS.index(kind), *tiebreak), value)


def _declared(kind: str, value: int) -> Special:
    return Special(kind, (SPECIALS.index(kind),), value, must_declare=True)
