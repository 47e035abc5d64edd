"""From a seat's view to moves, at each strength."""

import numpy as np

from games.actions import Action
from games.advice import Advisor, Strength
from games.sankouyi.bot import plain
from games.sankouyi.bot.moves import PASS, cards_for, count_ranks
from games.sankouyi.bot.sight import Sight
from games.sankouyi.state import TOP_TIER, Bid, Pass, Play
from games.sankouyi.view import View

LEADS_SUGGESTED = 8


class SankouyiAdvisor(Advisor[View]):
    def suggest(self, view: View, strength: Strength) -> list[Action]:
        """Every legal bid, every answer to the play on the table, or a few leads."""
        if view.phase == "bidding":
            most = plain.tier(count_ranks(view.cards))
            tiers = [0, *range(view.tier + 1, TOP_TIER + 1)]
            tiers.sort(key=lambda tier: (tier > most, abs(tier - most)))
            return [Bid(tier) if tier else Pass() for tier in tiers]
        sight = Sight.of(view)
        choices = sight.choices()
        moves = choices.move[np.argsort(-plain.scores(sight, choices), kind="stable")]
        return [_action(move, view) for move in moves[: None if view.to_beat else LEADS_SUGGESTED]]


def _action(move: int, view: View) -> Action:
    return Pass() if move == PASS else Play(cards_for(move, view.cards))
