from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from accounts.models import Player
from chaguan.ledger.models import Wallet
from chaguan.ledger.wallets import balance, grant_relief
from tests.support.books import players, set_balance
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db


@pytest.fixture
def broke():
    (player,) = players("broke")
    set_balance(player, 30)
    return player


def test_an_account_has_its_grant_from_the_start_and_a_guest_when_asked():
    account, guest = Player.objects.create_user("ann"), Player.objects.create_user("guest", is_guest=True)
    assert list(Wallet.objects.values_list("player", "balance")) == [(account.pk, 5000)]
    assert [balance(guest.pk), balance(guest.pk)] == [5000, 5000]


def test_relief_comes_once_a_day(broke):
    assert grant_relief(broke.pk, 100) == 500
    set_balance(broke, 0)
    assert grant_relief(broke.pk, 100) == 0
    with patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(days=1)):
        assert grant_relief(broke.pk, 100) == 500


@pytest.mark.parametrize(("needed", "coins"), [(30, 30), (31, 500), (2000, 2000), (10**6, 5000)])
def test_relief_reaches_the_cheapest_room_but_never_passes_the_grant(broke, needed, coins):
    assert grant_relief(broke.pk, needed) == coins


def test_relief_can_be_turned_off(broke, settings):
    settings.DAILY_RELIEF = 0
    assert grant_relief(broke.pk, 100) == 30


@pytest.mark.django_db(transaction=True)
def test_relief_asked_for_at_once_is_paid_once(broke):
    assert at_once(*[lambda: grant_relief(broke.pk, 2000)] * 4) == [2000] * 4
