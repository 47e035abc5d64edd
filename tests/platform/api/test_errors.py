import pytest
from django.db import OperationalError
from django.middleware.common import CommonMiddleware

from chaguan.api.routes import site


def failure(reply):
    assert reply.json().keys() - {"fields"} == {"code", "message"}
    assert reply.json()["message"]
    return reply.status_code, reply.json()["code"]


@pytest.mark.parametrize(
    "path",
    [
        "/api/",
        "/api/v2/games/",
        "nothing",
        "nothing/",
        "games/chess/",
        "players/a%00b/",
        "hands/%ff/",
        "hands/%0a",
    ],
)
def test_an_unknown_address(anyone, path):
    assert failure(anyone.get(path, follow=True)) == (404, "not_found")


def test_a_missing_slash_redirects_without_losing_the_body(ann):
    reply = ann.post("tables?x=1", {"game": "bazhang"})

    assert (reply.status_code, reply["Location"]) == (308, "/api/v1/tables/?x=1")


def test_a_wrong_method(ann):
    reply = ann.delete("games/")

    assert failure(reply) == (405, "method_not_allowed")
    assert "GET" in reply["Allow"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b"{", (400, "parse_error")),
        (b"[]", (400, "parse_error")),
        (b"\xff\xfe", (400, "parse_error")),
        (rb'{"code": "\ud800"}', (400, "parse_error")),
        (b'{"code": NaN}', (400, "parse_error")),
        (b'{"code": 1e999}', (400, "parse_error")),
        (b'{"code": ' + b"[" * 4000, (400, "parse_error")),
        (rb'{"code": "\u0000"}', (400, "invalid")),
        (b" " * 5000 + b"{}", (413, "too_large")),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_body(ann, body, expected):
    assert failure(ann.post("tables/join/", body, content_type="application/json")) == expected


def test_a_form_is_not_json(ann):
    assert failure(ann.post("tables/", {"game": "bazhang"}, "multipart")) == (415, "unsupported_media_type")


@pytest.mark.parametrize(
    "query",
    [
        "hands/?player=nobody",
        "hands/?player=%00",
        "hands/?game=chess",
        "hands/?room=attic",
        "hands/?since=yesterday",
        "hands/?since=0001-01-01T00:00:00%2B14:00",
        "hands/?since=0001-01-01",
        "hands/?until=9999-12-31T23:59:59-14:00",
        "hands/?limit=0",
        "hands/?limit=201",
        "hands/?order=random",
        "hands/?cursor=nonsense",
        "hands.ndjson?game=chess",
        "players/?search=%00",
        f"players/Ann/points/bazhang/?cursor={2**63}",
        "players/Ann/versus/Ann/?ranked=perhaps",
        "leaderboards/bazhang/?period=year",
        "leaderboards/bazhang/?cursor=WzFd.forged",
        "leaderboards/bazhang.csv?day=9999-12-31",
    ],
)
def test_a_bad_parameter_is_named(ann, query):
    reply = ann.get(query)

    assert failure(reply) == (400, "invalid")
    assert list(reply.json()["fields"]) == [query.split("?")[1].split("=")[0]]


def test_too_many_parameters(anyone):
    assert failure(anyone.get("hands/?" + "a=1&" * 1001)) == (400, "parse_error")


def test_a_fault_in_middleware_has_the_same_shape_but_only_in_the_api(client, monkeypatch):
    monkeypatch.setattr(CommonMiddleware, "process_request", lambda self, request: 1 / 0)
    client.raise_request_exception = False

    assert failure(client.get("/api/v1/games/")) == (500, "server_error")
    assert client.get("/")["Content-Type"].startswith("text/html")


@pytest.mark.parametrize(
    ("error", "expected"), [(OperationalError, (503, "unavailable")), (KeyError, (500, "server_error"))]
)
def test_our_own_failures_have_the_same_shape(anyone, monkeypatch, caplog, error, expected):
    def fail():
        raise error("for the log alone")

    monkeypatch.setattr(site, "site_totals", fail)
    reply = anyone.get("totals/")

    assert failure(reply) == expected
    assert "for the log alone" in caplog.text
    assert "for the log alone" not in reply.text


def test_messages_follow_the_callers_language(anyone):
    reply = anyone.get("games/chess/", headers={"Accept-Language": "zh-CN"})

    assert reply.json()["message"] == "这个地址不存在。"
