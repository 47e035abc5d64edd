import pytest
from django.test import Client

from accounts.models import Player
from chaguan.clubs import members
from tests.platform.api.conftest import Caller
from tests.support.clubs import club_of


class Person:
    """A player with a browser (`web`) and a token (`api`), both in English."""

    def __init__(self, name, **fields):
        self.name, self.player = name, Player.objects.create(username=name, **fields)
        self.api, self.web = Caller(self.player), Client(headers={"Accept-Language": "en"})
        self.web.force_login(self.player)


@pytest.fixture
def owner(db):
    return Person("Olga")


@pytest.fixture
def ann(db):
    return Person("Ann")


@pytest.fixture
def bo(db):
    return Person("阿波")


@pytest.fixture
def stranger(db):
    return Person("Sam")


@pytest.fixture
def club(owner, ann, bo):
    return club_of(owner.player, ann.player, bo.player)


@pytest.fixture
def applicant(club):
    person = Person("Pia")
    members.join(person.player, club)
    return person


def refusal(reply):
    return reply.status_code, reply.json()["code"]
