import pytest

from accounts.models import Player
from chaguan.tables.storage.default_rooms import create_default_rooms


@pytest.fixture
def players(db):
    create_default_rooms()  # a test with real transactions empties the database behind it
    return [Player.objects.create(username=f"茶客{number}") for number in range(6)]
