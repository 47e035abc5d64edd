"""The deck and the special hands of 十三水, and what its lanes are worth."""

from dataclasses import dataclass, replace
from typing import Self

from games.cards import JOKERS, RANKS, Cards
from games.lanes.hands import Lane, Lanes, Rules, Special
from games.lanes.house_rules import PUBLISHED, HouseRules
from games.lanes.ranks import ACE, RANK, SPADES, SUIT, is_one_suit, run_height, shape
from games.shisanshui.lanes import LANE_VALUES, evaluate

DECLARED, DRAGON, SUITED_DRAGON = range(3)  # low to high: 报到, 十三水, 同花十三水

SEATS_TO_A_DECK = 4
ADDED_SUITS = "DCHS"  # one for each further seat


@dataclass(frozen=True)
class ShisanshuiRules(Rules):
    house: HouseRules = PUBLISHED

    sizes = (3, 5, 5)

    def under(self, house: HouseRules) -> Self:
        return replace(self, house=house)

    def deck(self, seats: int, jokers: bool) -> Cards:
        suits = ADDED_SUITS[: max(0, seats - SEATS_TO_A_DECK)]
        return super().deck(seats, jokers) + tuple(rank + suit for suit in suits for rank in RANKS)

    def lane(self, cards: Cards) -> Lane:
        lane = evaluate(cards, self.house.five_of_a_kind)
        return lane if self.house.suit_ties else Lane(lane.kind, lane.order, stand_ins=lane.stand_ins)

    def value(self, lane: Lane, position: int) -> int:
        return LANE_VALUES[lane.kind][position]

    def card_special(self, cards: Cards) -> Special | None:
        naturals = tuple(card for card in cards if card not in JOKERS)
        natural = naturals == cards
        counts = shape(naturals)
        if counts[0] == 1 and is_one_suit(naturals):
            return self._dragon("suited_dragon", (SUITED_DRAGON, natural), SUIT[naturals[0]], 52)
        if counts[0] == 1:
            ace_suit = next((SUIT[card] for card in naturals if RANK[card] == ACE), SPADES)
            return self._dragon("dragon", (DRAGON, natural), 0 if natural else ace_suit, 26)
        if natural and sum(count // 2 for count in counts) == 6:
            return self._declared("six_pairs")  # 六对半
        return None

    def lane_special(self, lanes: Lanes) -> Special | None:
        if any(card in JOKERS for lane in lanes for card in lane):
            return None
        if all(map(run_height, lanes)):
            return self._declared("three_runs")  # 三顺子
        if all(map(is_one_suit, lanes)):
            return self._declared("three_flushes")  # 三同花
        return None

    def _dragon(self, kind: str, order: tuple[int, ...], suit: int, value: int) -> Special:
        return Special(kind, (*order, suit if self.house.suit_ties else 0), self._worth(value))

    def _declared(self, kind: str) -> Special:
        return Special(kind, (DECLARED,), self._worth(3), must_declare=True)

    def _worth(self, value: int) -> int:
        """Under 打枪 there is no 通杀, and every special is worth double in its place."""
        return 2 * value if self.house.shooting else value
