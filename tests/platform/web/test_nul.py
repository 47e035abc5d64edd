import pytest
from django.db import connection

from accounts.models import Player


@pytest.fixture(autouse=True)
def _no_query_holds_a_nul(db):
    """SQLite would let it pass."""

    def check(execute, sql, parameters, *rest):
        assert "\\x00" not in repr(parameters)
        return execute(sql, parameters, *rest)

    with connection.execute_wrapper(check):
        yield


@pytest.mark.parametrize("path", ["/", "/api/v1/rooms/", "/accounts/sign-in/"])
@pytest.mark.parametrize("name", ["sessionid", "csrftoken", "django_language", "messages"])
def test_a_cookie_with_a_nul_counts_as_not_sent(client, path, name):
    for value in ("abcdefgh\0ijkl", '"abcdefgh\\000ijkl"'):
        assert client.get(path, headers={"Cookie": f"{name}={value}"}).status_code == 200


def test_the_other_cookies_still_count(client):
    client.force_login(Player.objects.create_user("Ann"))
    cookies = f'odd="\\000"; sessionid={client.session.session_key}'
    assert client.get("/api/v1/me/", headers={"Cookie": cookies}).json()["username"] == "Ann"


@pytest.mark.parametrize("name", ["Authorization", "User-Agent", "Referer", "Accept-Language", "Origin"])
def test_a_header_with_a_nul_counts_as_not_sent(client, name):
    client.force_login(Player.objects.create_user("Ann"))
    assert client.get("/api/v1/me/", headers={name: "Token a\0b"}).json()["username"] == "Ann"
