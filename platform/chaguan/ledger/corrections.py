"""Coins that the staff move. The house pays for each, or takes what is left over."""

import secrets

from django.db import transaction
from django.db.models import Sum

from accounts.models import Player
from chaguan.ledger.models import Entry, Transfer
from chaguan.ledger.posting import HOUSE, Line, from_house, lock_wallets, post
from games.refusals import N_, Refusal


@transaction.atomic
def adjust_coins(player_id: int, amount: int, *, reason: str, staff: Player) -> int:
    """Returns the new balance."""
    wallets = lock_wallets([player_id])
    wallet = wallets[player_id]
    if wallet.balance + amount < 0:
        raise Refusal("too_poor", N_("The player has only %(coins)d coins."), coins=wallet.balance)
    transfer = Transfer(key=f"adjustment:{secrets.token_hex(16)}", reason=reason, staff=staff)
    post(transfer, from_house(player_id, Entry.Kind.ADJUSTMENT, amount), wallets)
    return wallet.balance


@transaction.atomic
def refund_coins(hand_id: str, player_id: int, *, reason: str, staff: Player) -> None:
    """Give back what an escape cost. The fee stands, and the others keep what they won."""
    wallets = lock_wallets([player_id])
    penalty = Entry.objects.get(transfer__hand_id=hand_id, player=player_id, kind=Entry.Kind.ESCAPE)
    transfer = Transfer(key=f"refund:{hand_id}:{player_id}", hand_id=hand_id, reason=reason, staff=staff)
    post(transfer, from_house(player_id, Entry.Kind.REFUND, -penalty.amount), wallets)


@transaction.atomic
def reverse_coins(hand_id: str, *, reason: str, staff: Player) -> None:
    """Undo all that a hand moved, fees and refunds too. A winner gives back at most what they still have."""
    entries = Entry.objects.filter(transfer__hand_id=hand_id, player__isnull=False)
    wallets = lock_wallets(entries.values_list("player", flat=True))
    lines = [
        Line(player_id, Entry.Kind.REVERSAL, -min(gained, wallets[player_id].balance))
        for player_id, gained in entries.values_list("player").annotate(Sum("amount")).order_by("player")
    ]
    lines.append(Line(HOUSE, Entry.Kind.REVERSAL, -sum(line.amount for line in lines)))
    post(Transfer(key=f"reversal:{hand_id}", hand_id=hand_id, reason=reason, staff=staff), lines, wallets)
