import pytest
from django.contrib.auth.models import Group

from accounts.models import Player
from chaguan.staff.roles import MODERATORS
from tests.platform.staff.desk import Desk


@pytest.fixture
def owner(db):
    return Desk(Player.objects.create_superuser("owner"))


@pytest.fixture
def moderator(db):
    player = Player.objects.create(username="moderator", is_staff=True)
    player.groups.add(Group.objects.get(name=MODERATORS))
    return Desk(player)


@pytest.fixture
def ann(db):
    return Player.objects.create(username="ann")
