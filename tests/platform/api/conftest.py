import pytest
from rest_framework.test import APIClient

from accounts import ratelimits
from accounts.access import issue_token
from accounts.models import Player


class Caller(APIClient):
    """Takes paths below /api/v1/, and speaks JSON and English."""

    default_format = "json"

    def __init__(self, player=None, scope="play"):
        super().__init__(enforce_csrf_checks=True, headers={"Accept-Language": "en"})
        self.player = player
        if player:
            self.credentials(HTTP_AUTHORIZATION=f"Token {issue_token(player, 'test', scope)}")

    def request(self, **request):
        if not request["PATH_INFO"].startswith("/"):
            request["PATH_INFO"] = f"/api/v1/{request['PATH_INFO']}"
        return super().request(**request)

    def read(self, path, **query):
        reply = self.get(path, query or None)
        assert reply.status_code == 200, reply.content
        return reply.json()

    def pages(self, path, **query):
        page = self.read(path, **query)
        yield page["results"]
        while page["next"]:
            page = self.read(page["next"])
            yield page["results"]

    def rows(self, path, **query):
        return [row for page in self.pages(path, **query) for row in page]


@pytest.fixture
def anyone(db):
    return Caller()


@pytest.fixture
def new_caller(db):
    def make(name, scope="play", **fields):
        return Caller(Player.objects.create_user(name, f"{name}@example.org", **fields), scope)

    return make


@pytest.fixture
def ann(new_caller):
    return new_caller("Ann")


@pytest.fixture
def bo(new_caller):
    return new_caller("阿波")


@pytest.fixture
def limit(settings, monkeypatch):
    """Turns the rate limits on, and tightens one."""
    settings.RATE_LIMITS = True
    ratelimits.storage("memory://").reset()
    return lambda name, rate: monkeypatch.setitem(ratelimits.LIMITS, name, rate)
