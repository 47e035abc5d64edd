"""Putting a hand right in the ledger and on the ladders together. The archived hand stays as played."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player
from chaguan.archive.models import Hand, HandSeat
from chaguan.ladders.corrections import refund_points, reverse_points
from chaguan.ladders.models import Change
from chaguan.ledger.corrections import refund_coins, reverse_coins
from chaguan.ledger.posting import lock_wallets
from games.refusals import N_, Refusal


def was_reversed(hand_id_field: str = "pk") -> Exists:
    """To annotate or filter hands, or rows that name one."""
    return Exists(Change.objects.filter(hand_id=OuterRef(hand_id_field), kind=Change.Kind.REVERSAL))


def is_reversible(hand: Hand) -> bool:
    booked = set(Change.objects.filter(hand_id=hand.pk).values_list("kind", flat=True))
    return Change.Kind.HAND in booked and Change.Kind.REVERSAL not in booked


def refundable_seats(hand: Hand) -> QuerySet[HandSeat]:
    """The escapers whose penalty still stands."""
    undone = Change.objects.filter(hand_id=hand.pk).exclude(kind=Change.Kind.HAND).values("player")
    escapers = hand.seats.filter(hand__ranked=True, escaped=True, player__isnull=False)
    return escapers.exclude(player__in=undone)


@transaction.atomic
def refund_escape(hand: Hand, player_id: int, *, reason: str, staff: Player) -> None:
    _wait_for_other_corrections(hand)
    if not refundable_seats(hand).filter(player=player_id).exists():
        raise Refusal("nothing_to_refund", N_("There is no escape penalty left to refund in this hand."))
    refund_coins(hand.pk, player_id, reason=reason, staff=staff)
    refund_points(hand.pk, player_id, reason=reason, staff=staff)


@transaction.atomic
def reverse_hand(hand: Hand, *, reason: str, staff: Player) -> None:
    _wait_for_other_corrections(hand)
    if not is_reversible(hand):
        raise Refusal("nothing_to_reverse", N_("This hand is not ranked, or has been reversed already."))
    reverse_coins(hand.pk, reason=reason, staff=staff)
    reverse_points(hand.pk, reason=reason, staff=staff)


def _wait_for_other_corrections(hand: Hand) -> None:
    lock_wallets(seat.player_id for seat in hand.seats.all() if seat.player_id)
