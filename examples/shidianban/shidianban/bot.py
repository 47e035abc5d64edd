"""A 十点半 player that draws while the next card is likely enough to fit."""

from games.actions import Action
from games.advice import Advisor, Strength
from games.cards import PLAIN_DECK
from shidianban.rules import is_bust, total
from shidianban.state import Draw, Stand, View

PLAIN_STANDS_AT = 6
MOST_RISK = 0.55  # over a half, since a low total loses nearly as surely as a bust


class ShidianbanAdvisor(Advisor[View]):
    def suggest(self, view: View, strength: Strength) -> list[Action]:
        draws = total(view.cards) < PLAIN_STANDS_AT if strength is Strength.PLAIN else _risk(view) < MOST_RISK
        return [Draw(), Stand()] if draws else [Stand(), Draw()]


def _risk(view: View) -> float:
    """The share of the unseen cards that would bust the hand."""
    unseen = set(PLAIN_DECK).difference(view.cards, *view.shown)
    return sum(is_bust((*view.cards, card)) for card in unseen) / len(unseen)
