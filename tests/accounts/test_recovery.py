import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse

from accounts import access, recovery
from accounts.models import Player
from tests.accounts.browsing import NEW_PASSWORD, NEW_PASSWORDS, PASSWORD, Browser
from tests.support.archives import finished_hand
from tests.support.processes import free_port

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "typed",
    [
        "10234567890123456789",
        " 1023-4567-8901-2345-6789\n",
        "１０２３\u3000４５６７，８９０１、２３４５—６７８９",
        "恢复码：1023 4567 8901 2345 6789。",
        "Recovery code: 1023 4567 8901 2345 6789",
        "lO23 4567 89oI 2345 6789",
    ],
)
def test_a_code_is_read_as_people_type_it(typed):
    assert recovery.read_code(typed) == "10234567890123456789"


def test_the_code_from_sign_up_works_once_and_ends_all_other_access():
    old, new = Browser(), Browser()
    old.sign_up("老王")
    code, token = old.recovery_code(), access.issue_token(old.player, "stolen", "play")
    stored = repr([*Player.objects.values(), *(each.get_decoded() for each in Session.objects.all())])
    assert code.replace(" ", "") not in stored
    assert old.send("recovery-code-saved", next="//example.com/").url == "/"
    assert old.recovery_code() is None

    assert "this has 19" in new.send("recover", username="老王", code=code[:-1], **NEW_PASSWORDS).text
    weak = new.send("recover", username="老王", code=code, new_password1="1", new_password2="1")
    assert list(weak.context["form"].errors) == ["new_password2"]
    new.double_tap(reverse("recover"), new.fill(username="老王", code=code, **NEW_PASSWORDS))
    assert new.player.check_password(NEW_PASSWORD)
    assert new.recovery_code() not in (None, code)
    assert (old.player.is_anonymous, access.find_token(token)) == (True, None)
    assert "has been used" in Browser().send("recover", username="老王", code=code, **NEW_PASSWORDS).text


def test_an_unsaved_code_stays_off_the_pages_that_people_send_as_screenshots():
    browser = Browser()
    browser.sign_up("老王")
    code, hand = browser.recovery_code(), finished_hand([browser.player], bots=1)
    for page in (reverse("hand", args=[hand.pk]), reverse("match", args=[hand.match_id])):
        reply = browser.get(page)
        assert (reply.status_code, code in reply.text) == (200, False)
    assert browser.recovery_code() == code


def test_an_older_account_makes_a_code_with_its_password(phone):
    assert "You have no recovery code" in phone.get(reverse("settings")).text
    phone.send("new-recovery-code", old_password="a guess")
    assert phone.recovery_code() is None
    phone.send("new-recovery-code", old_password=PASSWORD)
    assert (
        Browser().send("recover", username="ａｍｙ", code=phone.recovery_code(), **NEW_PASSWORDS).url == "/"
    )


def test_without_a_mail_server_e_mail_is_not_offered(phone):
    for page, link in [("recover", "password_reset"), ("settings", "change-email")]:
        assert reverse(link) not in phone.get(reverse(page)).text
        assert phone.get(reverse(link)).status_code == 404


def test_only_a_confirmed_address_resets_the_password_and_its_link_works_once(phone, mailbox):
    stranger = Browser()
    phone.double_tap(reverse("change-email"), phone.fill(email="amy@example.com", old_password=PASSWORD))
    confirmation = mailbox.last_link()
    stranger.get(confirmation)
    stranger.send("password_reset", email="amy@example.com")
    assert [message["To"] for message in mailbox.messages] == ["amy@example.com"]

    stranger.send(confirmation)
    stranger.double_tap(reverse("password_reset"), stranger.fill(email=" AMY@example.com "))
    assert [message["Subject"] for message in mailbox.messages[1:]] == ["Reset your password"]
    Browser().get(mailbox.last_link(), follow=True)  # a preview
    stranger.double_tap(stranger.get(mailbox.last_link()).url, stranger.fill(**NEW_PASSWORDS))
    assert stranger.player.check_password(NEW_PASSWORD)
    assert phone.player.is_anonymous
    assert Browser().get(mailbox.last_link()).status_code == 410

    stranger.send("change-email", email="", old_password=NEW_PASSWORD)
    assert (stranger.player.email, stranger.get(confirmation).status_code) == ("", 410)


def test_a_mail_server_that_is_down_is_reported(phone, mailbox, settings):
    settings.EMAIL_PORT = free_port()
    assert (
        "could not be sent" in phone.send("change-email", email="a@example.com", old_password=PASSWORD).text
    )


def test_mail_needs_the_sites_hosts_to_be_named(new_site):
    refused = new_site(migrated=False).run("check", CHAGUAN_EMAIL_URL="smtp://127.0.0.1:2525")
    assert (refused.returncode, "CHAGUAN_ALLOWED_HOSTS" in refused.stderr) == (1, True)
