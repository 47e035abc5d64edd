import pytest
from django.db.models import Sum

from accounts.models import Player
from chaguan.ledger.models import Entry
from chaguan.ledger.settlement import Payout, Stake, settle_hand
from chaguan.ledger.wallets import balance

pytestmark = pytest.mark.django_db


def house():
    totals = (
        Entry.objects.filter(player=None, transfer__hand_id="h").values_list("kind").annotate(Sum("amount"))
    )
    return dict(totals)


def test_a_hand_pays_points_at_the_rate_less_the_fee():
    ann, bo = (Player.objects.create(username=name).pk for name in ("ann", "bo"))
    stakes = [Stake(ann, 9, False), Stake(bo, -6, True), Stake(None, -3, False), Stake(None, -3, False)]
    payouts = settle_hand("h", stakes, rate=10, fee=7)
    assert payouts == [Payout(90, 7, 5083), Payout(-60, 7, 4933), None, None]
    assert (balance(ann), balance(bo)) == (5083, 4933)
    assert house() == {"fee": 14, "bots": -60, "forfeit": 30}
    assert settle_hand("h", stakes, rate=10, fee=7) == payouts
    assert balance(ann) == 5083
