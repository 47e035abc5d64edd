"""Finds pairs who sit together unusually often, with points flowing one way.

In a hand that one of a pair wins and the other loses, the smaller of the two amounts is said to flow. Between
honest equals each flow is as likely to go either way, so the net flow is near zero, give or take the root of
the sum of the flows' squares. A pair's lopsidedness is its net flow in those units.
"""

import math
from dataclasses import dataclass

from django.db.models import BigIntegerField, Count, F, FloatField, Sum
from django.db.models.functions import Cast, Greatest, Least

from accounts.models import Player
from chaguan.archive.corrections import was_reversed
from chaguan.archive.models import Hand, HandSeat
from chaguan.staff.days import days_ago, start_of

LEAST_SHARE = 1 / 3
LEAST_LOPSIDEDNESS = 2.5
MOST_PAIRS = 200


@dataclass(frozen=True)
class Pair:
    giver: Player
    taker: Player
    together: int
    share: float  # of the hands of whichever played fewer: a feeding account plays with nobody else
    given: int
    returned: int
    lopsidedness: float


def suspicious_pairs(days: int, least: int) -> list[Pair]:
    """Among the last days' ranked hands that still stand. Most lopsided first."""
    hands = Hand.objects.filter(~was_reversed(), ranked=True, scored_at__gte=start_of(days_ago(days - 1)))
    seats = HandSeat.objects.filter(hand__in=hands)
    played = dict(seats.values_list("player").annotate(hands=Count("*")).filter(hands__gte=least))

    mine, theirs = F("points"), F("hand__seats__points")
    won, lost = _flow(mine, theirs), _flow(theirs, mine)
    size = Cast(won + lost, FloatField())
    meetings = (
        seats.filter(hand__seats__player__gt=F("player"))
        .values_list("player", "hand__seats__player")
        .annotate(together=Count("*"), won=Sum(won), lost=Sum(lost), squares=Sum(size * size))
        .filter(together__gte=least, squares__gt=0)
    )
    found = []
    for one, other, together, gained, given, squares in meetings:
        # A hand scored between the two queries may have brought a player up to `least`.
        share = together / max(together, min(played.get(one, 0), played.get(other, 0)))
        lopsidedness = abs(given - gained) / math.sqrt(squares)
        if share >= LEAST_SHARE and lopsidedness >= LEAST_LOPSIDEDNESS:
            giver, taker = (one, other) if given > gained else (other, one)
            found.append(
                (giver, taker, together, share, max(given, gained), min(given, gained), lopsidedness)
            )
    found = sorted(found, key=lambda row: -row[-1])[:MOST_PAIRS]
    players = Player.objects.in_bulk({player_id for row in found for player_id in row[:2]})
    return [Pair(players[giver], players[taker], *figures) for giver, taker, *figures in found]


def _flow(winner: F, loser: F) -> Greatest:
    return Greatest(Least(winner, -loser), 0, output_field=BigIntegerField())
