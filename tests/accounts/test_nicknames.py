from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import timezone

from accounts import access, names
from accounts.guests import create_guest
from accounts.models import Player
from tests.accounts.browsing import Browser

pytestmark = pytest.mark.django_db


def choose(browser, nickname):
    return browser.send("introduce", nickname=nickname).json()["errors"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        *[(name, name) for name in ("王", "Botany", "Falstaff", "上官方圆", "AMY")],
        *[("  Ｔｅａ\u3000 lover ", "Tea lover"), ("", "Amy")],
    ],
)
def test_a_nickname_is_shown_and_the_name_stays_the_key(phone, typed, shown):
    assert choose(phone, typed) == []
    assert (phone.player.display_name, phone.player.username) == (shown, "Amy")
    assert "sign in with is <strong>Amy</strong>" in phone.get(reverse("settings")).text


@pytest.mark.parametrize(
    "nickname",
    [
        *["lily", "L1_ly", "Ｌ i l y", "老王", "老·王", "Torn"],  # another's name or nickname
        *["B0t 2", "b o t", "Adrnin", "机·器·人", "官方客服", "游客1", "已注销"],
        *["茶馆官方", "工作人员小王", "The Admin", "TeaStaff", "茶馆admin", "Admins"],
        *["Вob", "a\u200bb", "<b>", "=1+1", "🍵", "a\0", "x" * 21],
    ],
)
def test_a_nickname_that_could_mislead_is_refused(phone, nickname):
    Player.objects.create(username="Lily", nickname="老王")
    Player.objects.create(username="Tom")
    assert choose(phone, nickname)
    assert phone.player.nickname == ""


def test_nobody_signs_up_as_anothers_nickname_but_a_guest_keeps_their_own():
    guest, browser = create_guest(), Browser()
    browser.force_login(guest)
    choose(browser, "老王")
    assert Browser().sign_up("老_王").context["form"].has_error("username", "unique")
    browser.sign_up("老王")
    assert (browser.player.pk, browser.player.username) == (guest.pk, "老王")


def test_a_guest_cannot_sign_up_as_the_nickname_that_staff_removed():
    guest, browser = create_guest(), Browser()
    browser.force_login(guest)
    choose(browser, "代打加微")
    names.reset_nickname(browser.player)
    assert browser.sign_up("代打_加微").context["form"].has_error("username", "refused")


def test_the_loser_of_a_race_for_a_nickname_is_told(amy):
    Player.objects.create(username="Bob", nickname="Tea")
    with pytest.raises(ValidationError) as refusal:
        names.introduce(amy, "t_ea", "cat")
    assert (refusal.value.code, amy.nickname, amy.portrait) == ("unique", "", "male")


def test_a_muted_player_cannot_talk_through_their_nickname(phone, amy):
    access.mute(amy, timezone.now() + timedelta(days=1))
    assert choose(phone, "你们都是猪") == ["You cannot take a new nickname while you are muted."]


def test_another_apps_screen_applies_to_names_and_nicknames(phone, monkeypatch):
    def refuse(name):
        raise ValidationError("Not that word.")

    monkeypatch.setattr(names, "screens", [refuse])
    assert choose(phone, "茶客") == ["Not that word."]
    assert "Not that word." in Browser().sign_up("茶客").text


def test_skipping_is_an_answer_and_changes_nothing():
    guest, browser = create_guest(), Browser()
    browser.force_login(guest)
    assert guest.needs_introduction
    browser.send("introduce")
    assert (browser.player.needs_introduction, browser.player.portrait) == (False, guest.portrait)


def test_a_program_changes_them_with_a_token_that_may_play(client, amy):
    def post(scope, **body):
        headers = {"Authorization": f"Token {access.issue_token(amy, 'mine', scope)}"}
        return client.post("/api/v1/me/profile/", body, "application/json", headers=headers)

    assert post("read", nickname="茶客").status_code == 403
    assert post("play", nickname="茶客").json() == {"nickname": "茶客", "portrait": "male"}
    assert post("play", portrait="panda").json() == {"nickname": "茶客", "portrait": "panda"}
    assert list(post("play", nickname="admin").json()["fields"]) == ["nickname"]


def test_links_to_a_guest_survive_sign_up_and_no_other_guest_gets_the_name(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda limit: 7)
    guest, browser = create_guest(), Browser()
    browser.force_login(guest)
    browser.sign_up("老王")
    assert create_guest().username != guest.username
    for page in ("profile", "history"):
        old, new = (reverse(page, args=[name]) + "?game=bazhang" for name in (guest.username, "老王"))
        assert Browser().get(old).url == new
    assert Browser().get(f"/api/v1/players/{guest.username}/", follow=True).json()["username"] == "老王"
