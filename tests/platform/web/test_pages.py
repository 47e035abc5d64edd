"""Languages, error pages and the manifest."""

import json

import pytest
from django.contrib.staticfiles import finders
from django.test import Client
from django.urls import reverse

pytestmark = pytest.mark.django_db
SIMPLIFIED, TRADITIONAL, ENGLISH = ("大厅", "红桃"), ("大廳", "紅桃"), ("Lobby", None)


@pytest.mark.parametrize(
    ("header", "words"),
    [
        *[(header, SIMPLIFIED) for header in ("", "zh", "zh-CN,zh;q=0.9", "zh-SG", "zh-Hans-CN", "fr")],
        *[(header, TRADITIONAL) for header in ("zh-TW,zh;q=0.9", "zh-HK", "zh-MO", "zh-Hant-TW")],
        *[(header, ENGLISH) for header in ("en-US,en;q=0.9", "en-GB", "fr,en;q=0.5")],
    ],
)
def test_pages_and_scripts_follow_the_browsers_language(header, words):
    client = Client(headers={"Accept-Language": header})
    on_the_page, in_scripts = words
    assert on_the_page in client.get("/").text
    script = client.get(reverse("javascript-catalog")).text
    assert json.dumps(in_scripts)[1:-1] in script if in_scripts else "of hearts" not in script


def test_a_chosen_language_outranks_the_browsers():
    client = Client(headers={"Accept-Language": "zh-CN"})
    page = client.post(reverse("set_language"), {"language": "en", "next": "/games/bazhang/"}, follow=True)
    assert "Practice room" in page.text


def test_the_manifests_icons_exist(client):
    manifest = client.get(reverse("manifest")).json()
    assert manifest["name"] == "茶馆"
    assert [bool(finders.find(icon["src"].removeprefix("/static/"))) for icon in manifest["icons"]] == [
        True
    ] * 2


def test_a_stale_form_gets_our_own_page():
    response = Client(enforce_csrf_checks=True).post(reverse("join-by-code"))
    assert (response.status_code, "页面已过期" in response.text) == (403, True)


def test_a_refused_host_gets_our_own_page(client, settings):
    settings.ALLOWED_HOSTS = ["tea.example"]
    response = client.get("/")
    assert (response.status_code, "回大厅" in response.text) == (400, True)


def test_a_crash_gets_our_own_page_without_the_database(monkeypatch, django_assert_num_queries):
    monkeypatch.setattr("chaguan.lobby.views.list_games", lambda: 1 / 0)
    with django_assert_num_queries(0):
        response = Client(raise_request_exception=False).get("/")
    assert (response.status_code, "茶打翻了" in response.text) == (500, True)
