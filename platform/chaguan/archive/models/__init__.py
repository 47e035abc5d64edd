from chaguan.archive.models.hands import PUBLIC, Census, Hand, HandSeat, Reversal, Review
from chaguan.archive.models.matches import FinishCounter, Match, MatchPlayer

__all__ = [
    "PUBLIC",
    "Census",
    "FinishCounter",
    "Hand",
    "HandSeat",
    "Match",
    "MatchPlayer",
    "Reversal",
    "Review",
]
