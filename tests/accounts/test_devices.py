"""One account in several browsers."""

import json
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from accounts import wechat
from accounts.guests import create_guest
from accounts.models import Device, MoveLink, Player
from tests.accounts.browsing import NEW_PASSWORDS, PASSWORD, WECHAT, Browser
from tests.support import playing

pytestmark = pytest.mark.django_db


@pytest.fixture
def in_wechat(amy):
    browser = Browser(agent=WECHAT)
    browser.sign_in("Amy")
    return browser


def listed(browser):
    return {row["name"]: row["device"].pk for row in browser.get(reverse("devices")).context["rows"]}


def test_devices_are_listed_and_only_their_owner_ends_them(phone, in_wechat):
    devices, bob = listed(phone), Browser()
    assert list(devices) == ["Chrome · Android", "WeChat · iPhone"]
    bob.force_login(Player.objects.create(username="Bob"))
    end = reverse("end-device", args=[devices["WeChat · iPhone"]])
    bob.send(end)
    assert in_wechat.player.is_authenticated
    phone.send(end)
    assert (in_wechat.player.is_anonymous, list(listed(phone))) == (True, ["Chrome · Android"])


def test_sessions_from_before_the_list_can_be_ended_too(phone, in_wechat):
    Device.objects.all().delete()
    import_module("accounts.migrations.0005_fill_devices").fill(apps, None)
    phone.send("end-devices")
    assert (phone.player.is_authenticated, in_wechat.player.is_authenticated) == (True, False)


def test_the_language_follows_the_account(phone):
    phone.send("set_language", language="zh-hant")
    other = Browser()
    other.cookies["django_language"] = "en"
    other.sign_in("Amy")
    assert other.cookies["django_language"].value == other.get("/")["Content-Language"] == "zh-hant"
    other.send("set_language", language="zh-hans")
    assert phone.get("/")["Content-Language"] == "zh-hans"


def test_a_link_carries_a_guest_to_their_hand_once_and_a_preview_does_not_use_it():
    guest, old, new, late = create_guest(), Browser(agent=WECHAT), Browser(), Browser()
    old.force_login(guest)
    table = playing.private_table([guest], bots=1)
    playing.deal(table)
    link = old.send("offer-move").url
    assert "Open in browser" in old.get(link).text
    assert (late.get(link).status_code, late.player.is_anonymous) == (200, True)
    assert {each.url for each in new.double_tap(link, new.fill())} == {reverse("table", args=[table])}
    assert new.player == old.player == guest
    assert (late.send(link).status_code, late.player.is_anonymous) == (410, True)


@pytest.mark.parametrize(
    "end",
    [
        lambda browser: MoveLink.objects.update(expires_at=timezone.now()),
        lambda browser: browser.send("sign-out"),
        lambda browser: browser.send("offer-move"),
        lambda browser: browser.send("change-password", old_password=PASSWORD, **NEW_PASSWORDS),
        lambda browser: Player.objects.update(password="reset from the command line"),
    ],
    ids=["expiry", "sign-out", "a newer link", "a new password", "a reset"],
)
def test_a_link_dies(phone, end):
    link = phone.send("offer-move").url
    end(phone)
    assert Browser().send(link).status_code == 410


def test_a_download_in_wechat_is_fetched_by_another_browser_which_is_not_signed_in(in_wechat, monkeypatch):
    link, other = in_wechat.get(reverse("api:my-data")).url, Browser()
    assert "WeChat cannot save files" in in_wechat.get(link).text
    assert json.loads(other.get(link).getvalue())["account"]["username"] == "Amy"
    assert other.get(reverse("api:my-data")).status_code == 401
    assert other.get(link[:-2] + "/").status_code == 410
    monkeypatch.setattr(wechat, "LINK_LIFETIME", timedelta(seconds=-1))
    assert other.get(link).status_code == 410


def test_a_strangers_download_and_the_admins_keep_their_queries(amy, in_wechat):
    link = Browser(agent=WECHAT).get("/api/v1/leaderboards/bazhang.csv?period=month&day=2025-03-04").url
    assert "bazhang-2025-03.csv" in Browser().get(link)["Content-Disposition"]
    Player.objects.update(is_staff=True, is_superuser=True)
    Player.objects.create(username="老王")
    sheet = (
        Browser().get(in_wechat.get("/admin/accounts/player/export/", {"q": "王"}).url).getvalue().decode()
    )
    assert ("老王" in sheet, "Amy" in sheet) == (True, False)


def test_signing_out_warns_only_while_a_hand_needs_the_player(phone, in_wechat, amy):
    table = playing.private_table([amy], bots=1)
    assert in_wechat.send("sign-out", warn="1").status_code == 302
    playing.deal(table)
    assert "still being played" in phone.send("sign-out", warn="1").text
    assert phone.player == amy
    phone.send("sign-out")
    assert phone.player.is_anonymous
