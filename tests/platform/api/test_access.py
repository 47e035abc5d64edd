from datetime import timedelta

import pytest
from django.test import RequestFactory
from django.utils import timezone

from accounts.access import ban, issue_token
from chaguan.ledger.models import Wallet
from chaguan.tables.live import credentials
from tests.support.archives import finished_hand

ELSEWHERE = {"Origin": "https://stats.example.org"}


def test_me_needs_a_sign_in(anyone, ann):
    refused = anyone.get("me/")

    assert (refused.status_code, refused["WWW-Authenticate"]) == (401, "Token")
    assert {"username": "Ann", "coins": 5000, "table": None}.items() <= ann.read("me/").items()


def test_a_session_writes_only_with_its_csrf_token(anyone, ann):
    anyone.force_login(ann.player)
    anyone.get("docs/")

    assert anyone.post("tables/", {"game": "bazhang"}).status_code == 403
    csrf = {"X-CSRFToken": anyone.cookies["csrftoken"].value}
    assert anyone.post("tables/", {"game": "bazhang"}, headers=csrf).status_code == 201


@pytest.mark.parametrize(
    "path", ["tables/", "tables/join/", "tables/x/join/", "rooms/bazhang-practice/join/"]
)
def test_taking_a_seat_needs_the_play_scope(anyone, new_caller, path):
    reader = new_caller("Reader", scope="read")

    assert reader.read("me/")["username"] == "Reader"
    reply = reader.post(path, {"game": "bazhang"})
    assert (reply.status_code, reply.json()["code"]) == (403, "scope_needed")
    assert anyone.post(path, {"game": "bazhang"}).status_code == 401


def test_a_revoked_or_banned_token_stops_working(ann, bo):
    ann.player.tokens.all().delete()
    ban(bo.player, "Collusion", timezone.now() + timedelta(days=1))

    assert ann.get("me/").status_code == bo.get("me/").status_code == 401


def test_nothing_public_shows_a_wallet_or_an_address(anyone, ann):
    hand = finished_hand([ann.player], "bazhang-novice")
    Wallet.objects.update(balance=987654321)

    paths = ["players/", "players/Ann/", "players/Ann/points/bazhang/", "leaderboards/bazhang/"]
    for path in [*paths, "leaderboards/bazhang.csv", "hands/", "hands.ndjson", hand.get_absolute_url()]:
        reply = anyone.get(path)
        assert reply.status_code == 200
        body = reply.getvalue().decode()
        assert not [secret for secret in ("987654321", "example.org", "127.0.0.1") if secret in body]


@pytest.mark.parametrize(
    ("name", "path"), [("api_by_address", "games/"), ("export_by_caller", "leaderboards/bazhang.csv")]
)
def test_too_many_requests_are_told_when_to_return(anyone, ann, limit, name, path):
    limit(name, "2 per hour")

    *allowed, refused = (anyone.get(path) for _ in range(3))

    assert [reply.status_code for reply in allowed] == [200, 200]
    assert (refused.status_code, refused.json()["code"]) == (429, "rate_limited")
    assert 0 < int(refused["Retry-After"]) <= 3600
    assert ann.get(path).status_code == 200, "a player at the same address has a count of their own"


def test_requests_with_a_bad_token_are_counted_too(anyone, limit):
    limit("api_by_address", "2 per hour")
    replies = [anyone.get("games/", headers={"Authorization": "Token guessed"}) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [401, 401, 429]


def test_other_sites_may_read_without_cookies(anyone):
    reply = anyone.get("games/", headers=ELSEWHERE)
    preflight = anyone.options("me/", headers=ELSEWHERE | {"Access-Control-Request-Method": "GET"})

    assert reply["Access-Control-Allow-Origin"] == preflight["Access-Control-Allow-Origin"] == "*"
    assert "ETag" in reply["Access-Control-Expose-Headers"]
    assert "authorization" in preflight["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Credentials" not in reply


def test_other_sites_may_neither_write_nor_read_pages(ann):
    preflight = ann.options("tables/", headers=ELSEWHERE | {"Access-Control-Request-Method": "POST"})

    assert "Access-Control-Allow-Origin" not in preflight
    assert "Access-Control-Allow-Origin" not in ann.get("/players/Ann/hands/", headers=ELSEWHERE)


def test_an_etag_holds_until_the_reply_changes(anyone, ann):
    first = anyone.get("players/Ann/")
    unchanged = {"If-None-Match": first["ETag"]}

    assert "private" in first["Cache-Control"]
    assert anyone.get("players/Ann/", headers=unchanged).status_code == 304
    finished_hand([ann.player], "bazhang-novice")
    assert anyone.get("players/Ann/", headers=unchanged).status_code == 200


@pytest.mark.parametrize("form", ["Token {}", "Bearer {}", "bearer  {} ", "{}", "Bearer Token {}"])
def test_a_token_works_however_it_is_pasted(anyone, ann, form):
    secret = issue_token(ann.player, "pasted", "read")
    good, wrong = ({"Authorization": form.format(each)} for each in (secret, "wrong"))

    assert anyone.get("me/", headers=good).json()["username"] == "Ann"
    assert anyone.get("me/", headers=wrong).json()["code"] == "authentication_failed"
    assert credentials.sign_in(RequestFactory().get("/", headers=good)).player_id == ann.player.pk


def test_a_proxys_own_password_does_not_hide_the_session(anyone, ann):
    anyone.force_login(ann.player)

    assert anyone.get("me/", headers={"Authorization": "Basic YTpi"}).status_code == 200
