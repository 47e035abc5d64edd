"""Who has no place on a ladder."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import access
from accounts.models import Player
from chaguan.ladders.corrections import reverse_points
from chaguan.ladders.queries import rank_of, standings_of
from tests.support.books import GAME, book_hand, players

pytestmark = pytest.mark.django_db


def places(client, period="all"):
    rows = client.get(f"/api/v1/leaderboards/{GAME}/", {"period": period}).json()["results"]
    return [(row["rank"], row["username"]) for row in rows]


@pytest.mark.parametrize(
    "fields",
    [{"is_active": False}, {"banned_until": timezone.now() + timedelta(days=9)}],
    ids=["closed", "banned"],
)
def test_a_closed_or_banned_account_is_on_no_list_and_has_no_page(client, fields):
    top, bob = players("Topmost", "Bob")
    book_hand([top, bob], [3, -3])
    Player.objects.filter(pk=top.pk).update(**fields)
    assert places(client) == places(client, "week") == [(1, "Bob")]
    assert rank_of(standings_of(bob.pk)[GAME]) == 1
    for path in (reverse("leaderboard", args=[GAME]), f"/api/v1/leaderboards/{GAME}.csv", "/api/v1/players/"):
        assert b"Topmost" not in client.get(path).getvalue()
    for path in ("/players/Topmost/", "/players/Topmost/hands/", "/api/v1/players/Topmost/"):
        assert client.get(path).status_code == 404


def test_the_place_comes_back_when_the_ban_ends(client):
    ann, bob = players("Ann", "Bob")
    book_hand([ann, bob], [3, -3])
    access.ban(ann, "rude", timezone.now())
    assert (places(client), rank_of(standings_of(bob.pk)[GAME])) == ([(1, "Ann"), (2, "Bob")], 2)


def test_a_player_whose_only_hand_was_reversed_leaves_the_ladder(client):
    ann, bob = players("Ann", "Bob")
    book_hand([None, bob], [3, -3])
    hand = book_hand([ann, bob], [3, -3])
    reverse_points(hand.id, reason="collusion", staff=bob)
    assert places(client) == places(client, "month") == [(1, "Bob")]
    assert [rank_of(standings_of(each.pk)[GAME]) for each in (ann, bob)] == [None, 1]
