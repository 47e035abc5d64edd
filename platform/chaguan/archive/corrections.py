"""Putting a hand right in the ledger, on the ladders and in its match. The hand stays as played."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from chaguan.archive.matches import played
from chaguan.archive.models import Hand, HandSeat, Reversal
from chaguan.ladders.corrections import refund_points, reverse_points
from chaguan.ladders.models import Change
from chaguan.ledger.corrections import refund_coins, reverse_coins
from chaguan.ledger.posting import lock_wallets
from games.refusals import N_, Refusal


def was_reversed(hand_id_field: str = "pk") -> Exists:
    """To annotate or filter hands, or rows that name one."""
    return Exists(Reversal.objects.filter(hand=OuterRef(hand_id_field)))


def was_refunded() -> Exists:
    """To annotate or filter seats: staff have given back what this one's escape cost."""
    refunds = Change.objects.filter(kind=Change.Kind.REFUND)
    return Exists(refunds.filter(hand_id=OuterRef("hand_id"), player=OuterRef("player")))


def still_counts() -> Q:
    """To filter seats: their points stand as they were scored."""
    return Q(~was_reversed("hand"), ~was_refunded())


def is_reversible(hand: Hand) -> bool:
    counts = hand.match_id is not None or Change.objects.filter(hand_id=hand.pk).exists()
    return counts and not Reversal.objects.filter(hand=hand).exists()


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
        raise Refusal("nothing_to_reverse", N_("This hand counts for nothing, or has been reversed already."))
    Reversal.objects.create(hand=hand, at=timezone.now(), reason=reason, staff=staff)
    if hand.ranked:
        reverse_coins(hand.pk, reason=reason, staff=staff)
        reverse_points(hand.pk, reason=reason, staff=staff)
    if hand.match_id:
        played.take_back(hand)


def _wait_for_other_corrections(hand: Hand) -> None:
    lock_wallets(seat.player_id for seat in hand.seats.all() if seat.player_id)
