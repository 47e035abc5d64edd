import random
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from chaguan.archive.models import Census, Hand
from chaguan.archive.totals import CENSUS_INTERVAL, Totals, site_totals
from tests.support.books import book_hand

pytestmark = pytest.mark.django_db


@pytest.fixture
def wait(monkeypatch):
    def move_clock(span):
        later = timezone.now() + span
        monkeypatch.setattr(timezone, "now", lambda: later)

    move_clock(timedelta())
    return move_clock


def add_player(at):
    return Player.objects.create(username=f"player{Player.objects.count()}", date_joined=at)


def test_totals_equal_a_full_count_however_seldom_they_are_asked_for(wait):
    chance = random.Random(1)
    for _ in range(200):
        wait(timedelta(minutes=chance.choice([0, 1, 2, 8, 10, 600])))
        # A row's time is taken before its transaction commits.
        at = timezone.now() - timedelta(minutes=chance.choice([0, 1, 2]))
        if chance.random() < 0.5:
            book_hand([None, None], [1, -1], game=chance.choice(["bazhang", "sankouyi"]), at=at)
        else:
            add_player(at)
        if chance.random() < 0.7:
            games = Counter(Hand.objects.values_list("game", flat=True))
            assert site_totals() == Totals(Player.objects.count(), games)


def test_old_rows_are_not_read_again_until_the_census_is_deleted(wait):
    book_hand([None, None], [1, -1], game="bazhang")
    wait(2 * CENSUS_INTERVAL)
    site_totals()
    Hand.objects.update(game="sankouyi")
    wait(2 * CENSUS_INTERVAL)

    assert site_totals().hands == {"bazhang": 1}

    Census.objects.all().delete()

    assert site_totals().hands == {"sankouyi": 1}
