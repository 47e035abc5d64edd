from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test.client import encode_multipart
from django.urls import reverse
from django.utils import timezone

from accounts import access
from accounts.guests import create_guest
from accounts.models import Player

pytestmark = pytest.mark.django_db
PASSWORD = "longjing-2-cups"


@pytest.fixture
def amy():
    return Player.objects.create_user("Amy", password=PASSWORD)


def sign_in(client, name, password=PASSWORD):
    return client.post(reverse("sign-in"), {"username": name, "password": password})


def test_signing_in_ignores_the_case_of_the_name(client, amy):
    sign_in(client, "aMY")
    assert get_user(client) == amy


@pytest.mark.parametrize(("name", "password"), [("Amy", "wrong"), ("Bob", PASSWORD), ("A\0", "x"), ("", "")])
def test_wrong_details_sign_nobody_in(client, amy, name, password):
    assert sign_in(client, name, password).context["form"].errors
    assert get_user(client).is_anonymous


@pytest.mark.parametrize("field", ["username", "password"])
def test_a_lone_surrogate_is_only_a_wrong_detail(client, amy, field):
    # UTF-8 cannot carry one, but a multipart form may name another encoding.
    body = encode_multipart("edge", {"username": "Amy", "password": "x"} | {field: "+2AA-"})
    kind = "multipart/form-data; boundary=edge; charset=utf-7"
    assert client.generic("POST", reverse("sign-in"), body, kind).context["form"].errors


def test_nobody_can_sign_in_as_a_guest(client):
    guest = create_guest()
    sign_in(client, guest.username, guest.password)
    assert get_user(client).is_anonymous


def test_a_ban_is_explained_but_only_to_its_owner(client, amy):
    access.ban(amy, "<i>collusion</i>", timezone.now() + timedelta(days=1))
    assert "collusion" not in sign_in(client, "Amy", "wrong").text
    assert "&lt;i&gt;collusion" in sign_in(client, "Amy").text
    assert get_user(client).is_anonymous


def test_a_ban_ends_a_session_and_says_why(client, amy):
    client.force_login(amy)
    access.ban(amy, "collusion", timezone.now() + timedelta(days=1))
    assert "collusion" in client.get("/").text
    assert get_user(client).is_anonymous


@pytest.mark.usefixtures("rate_limits")
def test_guessing_one_name_is_stopped_and_others_can_still_sign_in(client, amy):
    for _ in range(10):
        assert sign_in(client, "AMY", "wrong").status_code == 200
    refused = sign_in(client, "amy")
    assert refused.status_code == 429
    assert refused["Retry-After"] in refused.text
    Player.objects.create_user("Bob", password=PASSWORD)
    assert sign_in(client, "Bob").status_code == 302


def test_signing_out_takes_a_post(client, amy):
    client.force_login(amy)
    client.get(reverse("sign-out"))
    assert get_user(client) == amy
    client.post(reverse("sign-out"))
    assert get_user(client).is_anonymous
