"""The special hands of 十三水, and what its lanes are worth."""

from games.cards import JOKERS, Cards
from games.lanes.hands import Lane, Lanes, Rules, Special
from games.lanes.ranks import ACE, RANK, SPADES, SUIT, is_one_suit, run_height, shape
from games.shisanshui.lanes import LANE_VALUES, evaluate

DECLARED, DRAGON, SUITED_DRAGON = range(3)  # low to high: 报到, 十三水, 同花十三水


class ShisanshuiRules(Rules):
    sizes = (3, 5, 5)

    def lane(self, cards: Cards) -> Lane:
        return evaluate(cards)

    def value(self, lane: Lane, position: int) -> int:
        return LANE_VALUES[lane.kind][position]

    def card_special(self, cards: Cards) -> Special | None:
        naturals = tuple(card for card in cards if card not in JOKERS)
        natural = naturals == cards
        counts = shape(naturals)
        if counts[0] == 1 and is_one_suit(naturals):
            return Special("suited_dragon", (SUITED_DRAGON, natural, SUIT[naturals[0]]), 52)
        if counts[0] == 1:
            ace_suit = next((SUIT[card] for card in naturals if RANK[card] == ACE), SPADES)
            return Special("dragon", (DRAGON, natural, 0 if natural else ace_suit), 26)
        if natural and sum(count // 2 for count in counts) == 6:
            return _declared("six_pairs")  # 六对半
        return None

    def lane_special(self, lanes: Lanes) -> Special | None:
        if any(card in JOKERS for lane in lanes for card in lane):
            return None
        if all(map(run_height, lanes)):
            return _declared("three_runs")  # 三顺子
        if all(map(is_one_suit, lanes)):
            return _declared("three_flushes")  # 三同花
        return None


def _declared(kind: str) -> Special:
    return Special(kind, (DECLARED,), 3, must_declare=True)
