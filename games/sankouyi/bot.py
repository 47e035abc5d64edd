"""A plain 三扣一 player: it leads its lowest rank and follows as cheaply as it can."""

from itertools import groupby

from games.actions import Action
from games.advice import Advisor, Strength
from games.sankouyi.combinations import RANK, TWO, classify
from games.sankouyi.state import Bid, Pass, Play
from games.sankouyi.view import View


class SankouyiAdvisor(Advisor[View]):
    def suggest(self, view: View, strength: Strength) -> list[Action]:
        assert view.seat is not None
        if view.phase == "bidding":
            tier = min(3, sum(RANK[card] >= TWO for card in view.cards) - 2)
            return [Bid(tier) if tier > view.tier else Pass()]
        sets = [tuple(cards) for _, cards in groupby(view.cards, RANK.__getitem__)]
        if view.bombs_allowed[view.seat] == 0:
            sets = [cards[:3] for cards in sets]
        sets.sort(key=lambda cards: len(cards) > 3)
        if view.to_beat_combination is None:
            return [Play(cards) for cards in sets]
        beating = [Play(c) for c in sets if (made := classify(c)) and made.beats(view.to_beat_combination)]
        return [*beating, Pass()] if view.banker in (view.seat, view.to_beat_seat) else [Pass(), *beating]
