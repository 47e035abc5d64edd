"""Kinds of deal that tests ask for. The player under test has seat 0."""

from collections import Counter


def ranks(cards):
    return Counter(card[0] for card in cards)


def speaks_first(deal):
    return deal.first_bidder == 0


def quick_win(deal):
    """As the banker, seat 0 holds so many bombs that the hand takes few turns."""
    held = ranks(deal.hands[0] + deal.bottom)
    return speaks_first(deal) and len(held) <= 11 and sum(count >= 4 for count in held.values()) >= 5


def short(game):
    return quick_win if game == "sankouyi" else bool
