"""Booking hands with chosen points, which is much quicker than playing them."""

import secrets

from django.utils import timezone

from accounts.models import Player
from chaguan.archive.models import Hand, HandSeat
from chaguan.ladders.standings import Score, record_hand
from chaguan.ledger.corrections import adjust_coins
from chaguan.ledger.settlement import Payout, Stake, settle_hand
from chaguan.ledger.wallets import balance

GAME = "bazhang"


def players(*names):
    return [Player.objects.create(username=name) for name in names]


def set_balance(player, coins):
    adjust_coins(player.pk, coins - balance(player.pk), reason="for a test", staff=player)


def book_hand(seats, points, *, escaped=(), rate=10, fee=10, at=None, game=GAME, counters=None):
    """A ranked hand in the ledger, on the ladder and in the archive. A bot's seat is None."""
    hand_id, at, counters = secrets.token_hex(10), at or timezone.now(), counters or {}
    stakes = [Stake(who and who.pk, points[seat], seat in escaped) for seat, who in enumerate(seats)]
    payouts = [payout or Payout(0, 0, 0) for payout in settle_hand(hand_id, stakes, rate=rate, fee=fee)]
    scores = [Score(s.player_id, s.points, s.escaped, counters) for s in stakes if s.player_id]
    record_hand(hand_id, game, scores, at)
    hand = Hand.objects.create(
        id=hand_id,
        game=game,
        ranked=True,
        rate=rate,
        rules_version=1,
        record={},
        result={"status": "finished", "points": list(points)},
        proof={},
        dealt_at=at,
        scored_at=at,
    )
    HandSeat.objects.bulk_create(
        HandSeat(
            hand=hand,
            index=index,
            level=0,
            coins=payout.coins,
            fee=payout.fee,
            counters=counters,
            scored_at=at,
            **vars(stake),
        )
        for index, (stake, payout) in enumerate(zip(stakes, payouts, strict=True))
    )
    return hand
