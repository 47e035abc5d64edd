import pytest
from django.urls import reverse

from accounts import ratelimits
from accounts.ratelimits import RateLimited, address_of, spend, storage
from tests.support.processes import free_port


@pytest.fixture(autouse=True)
def limits_on(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(ratelimits, "_redis_away_until", 0)
    storage.cache_clear()
    yield
    storage.cache_clear()


def spend_all(key="ann"):
    for _ in range(10):
        spend("sign_in_by_name", key)


def test_one_use_too_many_is_told_how_long_to_wait():
    spend_all()
    with pytest.raises(RateLimited) as refusal:
        spend("sign_in_by_name", "ann")
    assert 0 < refusal.value.retry_after <= 300
    spend_all("bob")


def test_they_can_be_switched_off(settings):
    settings.RATE_LIMITS = False
    spend_all()
    spend_all()


def test_they_still_hold_while_redis_is_away(settings, caplog):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    spend_all()
    with pytest.raises(RateLimited):
        spend("sign_in_by_name", "ann")
    assert "Redis is away" in caplog.text


@pytest.mark.parametrize(
    ("remote", "counted_as"),
    [
        ("203.0.113.9", "203.0.113.9"),
        ("::ffff:203.0.113.9", "203.0.113.9"),
        ("2001:db8::1:2", "2001:db8::/64"),
    ],
)
def test_an_address_is_what_one_line_is_given(rf, remote, counted_as):
    assert (
        address_of(rf.get("/", REMOTE_ADDR=remote, headers={"X-Forwarded-For": "198.51.100.1"})) == counted_as
    )


def test_the_admins_sign_in_shares_the_limit_on_guesses(client, admin_user):
    def sign_in(page, password):
        client.post(reverse(page), {"username": admin_user.username, "password": password})
        return client.session.pop("_auth_user_id", None) is not None

    assert sign_in("admin:login", "password")
    client.logout()
    for _ in range(10):
        sign_in("admin:login", "a guess")
    assert not sign_in("admin:login", "password")
    assert not sign_in("sign-in", "password")


def test_a_club_of_sixty_on_one_address_can_all_come_in():
    for _ in range(60):
        for limit in (
            "guest_by_address",
            "sign_up_by_address",
            "sign_in_by_address",
            "table_code_by_address",
        ):
            spend(limit, "203.0.113.9")
    with pytest.raises(RateLimited):
        [spend("sign_up_by_address", "203.0.113.9") for _ in range(60)]
