"""A guest who has a seat signs in to an account."""

import pytest
from django.contrib.auth import get_user

from chaguan.lobby import seating
from chaguan.tables.storage import log
from tests.support import playing
from tests.support.timing import seen_by


@pytest.fixture
def member(players):
    players[0].set_password("oolong-and-jasmine")
    players[0].save()
    return players[0]


@pytest.fixture
def guest(client, players):
    client.post("/rooms/bazhang-practice/join/")
    return get_user(client)


def sign_in(client, player):
    assert 'id="seat-notice"' in client.get("/accounts/sign-in/").text
    client.post("/accounts/sign-in/", {"username": player.username, "password": "oolong-and-jasmine"})
    assert get_user(client) == player


def test_the_seat_follows_the_person_with_its_cards(client, guest, member):
    dealt = playing.deal(seating.table_id_of(guest))
    sign_in(client, member)
    assert (seating.table_id_of(member), seating.table_id_of(guest)) == (dealt.id, None)
    assert seen_by(member, log.load(dealt.id))["view"] == seen_by(guest, dealt)["view"]
    assert playing.play_out(dealt.id).hand.players[0].player == member.pk


def test_the_seat_is_released_without_an_escape_if_the_account_sits_elsewhere(client, guest, member):
    dealt, own = playing.deal(seating.table_id_of(guest)), playing.private_table([member], bots=1)
    sign_in(client, member)
    assert (seating.table_id_of(member), seating.table_id_of(guest)) == (own, None)
    assert playing.play_out(dealt.id).hand.ending.escaped == ()
