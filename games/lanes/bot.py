"""A plain arranger: the strongest back, then the strongest middle."""

from itertools import combinations

from games.actions import Action
from games.advice import Advisor, Strength
from games.cards import Cards, without
from games.lanes.hands import Rules
from games.lanes.state import Arrange, View


class LaneAdvisor(Advisor[View]):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def suggest(self, view: View, strength: Strength) -> list[Action]:
        back, rest = self._strongest(view.cards, view.sizes[2])
        middle, head = self._strongest(rest, view.sizes[1])
        lanes = (head, middle, back)
        return [Arrange(lanes, declare=self.rules.can_declare(lanes))]

    def _strongest(self, cards: Cards, size: int) -> tuple[Cards, Cards]:
        best = max(combinations(cards, size), key=lambda lane: self.rules.lane(lane).strength)
        return best, without(cards, best) or ()
