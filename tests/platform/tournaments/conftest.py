from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from chaguan.tournaments import creating
from tests.platform.api.conftest import anyone, limit, new_caller  # noqa: F401


@pytest.fixture
def staff(db):
    return Player.objects.create_user("steward", is_staff=True)


@pytest.fixture
def people(db):
    def make(count):
        first = Player.objects.count()
        return [Player.objects.create_user(f"player{first + number}") for number in range(count)]

    return make


@pytest.fixture
def hold(staff):
    """Makes a tournament. A live one opens in a minute, so that there is time to enter."""

    def make(format="solo", creator=staff, **terms):  # noqa: A002
        opens_at = timezone.now() + timedelta(minutes=format == "live")
        usual = {"game": "bazhang", "name": "Spring Cup", "boards": 2, "opens_at": opens_at}
        usual["closes_at"] = opens_at + timedelta(hours=3)
        return creating.create(creator, format=format, **(usual | terms))

    return make


@pytest.fixture
def clock(monkeypatch):
    """`clock(moment)` stops Django's clock there."""
    return lambda moment: monkeypatch.setattr(timezone, "now", lambda: moment)
