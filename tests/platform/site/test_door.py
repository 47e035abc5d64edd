from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.guests import create_guest
from accounts.models import Player
from chaguan.clubs import members
from chaguan.site.models import Invitation
from chaguan.tables.models import Table
from chaguan.tournaments import daily
from tests.accounts.browsing import PASSWORD, Browser
from tests.platform.staff.desk import address
from tests.support import playing
from tests.support.threads import at_once

CODE = "7K0M1QXZ4BCD"


def sign_up(name, invitation, browser=None):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD, "invitation": invitation}
    return (browser or Browser()).send("sign-up", **fields)


@pytest.fixture
def invitation(configure):
    configure(sign_up="invitation")
    return Invitation.objects.create(code=CODE)


def test_a_closed_site_makes_no_account_not_even_of_a_guest(configure, invitation):
    configure(sign_up="closed")
    browser = Browser()
    browser.force_login(create_guest())
    assert "Sign-up is closed" in browser.get("/accounts/sign-up/").text
    assert [sign_up("Amy", CODE, each).status_code for each in (browser, Browser())] == [403, 403]
    assert not Player.objects.filter(is_guest=False).exists()
    assert browser.send("/rooms/bazhang-practice/join/").url.startswith("/tables/")


@pytest.mark.parametrize("mode", ["invitation", "closed"])
def test_no_route_makes_a_guest_unless_the_operator_allows_it(configure, mode):
    host = Player.objects.create_user("host")
    table, club = playing.private_table([host], bots=1), members.start_club(host, "club")
    routes = [
        "/rooms/bazhang-practice/join/",
        "/join/",
        f"/tables/{table}/sit/",
        f"/tables/{table}/watch/",
        f"/clubs/join/{club.code}/",
        f"/tournaments/{daily.todays_deal('bazhang').pk}/join/",
    ]
    configure(sign_up=mode)
    for route in routes:
        browser = Browser()
        form = browser.fill(code=Table.objects.get().code)
        reply = browser.post(route, form, headers={"Referer": f"http://testserver/tables/{table}/"})
        assert reply.get("Location") == f"/accounts/sign-in/?next=/tables/{table}/", route
    assert Player.objects.count() == 1
    assert "Play as a guest" not in Browser().get("/accounts/sign-in/").text

    configure(always_guests=True)
    Browser().send(routes[0])
    assert Player.objects.filter(is_guest=True).count() == 1


@pytest.mark.parametrize(
    "typed",
    [
        "7K0M-1QXZ-4BCD",
        " 7kom lqxz 4bcd ",
        "７Ｋ０Ｍ－１ＱＸＺ－４ＢＣＤ",
        "7K0 M1Q XZ4 BCD",
        "邀请码：7K0M-1QXZ-4BCD。",
        "Your code 7K0M 1QXZ 4BCD",
        "https://example.org/accounts/sign-up/?invitation=7K0M1QXZ4BCD",
    ],
)
def test_a_code_is_read_as_people_type_it(invitation, typed):
    assert sign_up("Amy", typed).status_code == 302
    assert [player.username for player in invitation.players.all()] == ["Amy"]


@pytest.mark.parametrize(
    ("typed", "change", "message"),
    [
        ("", {}, "required"),
        ("7K0M-1QXZ-4BCE", {}, "no such invitation"),
        (CODE, {"uses": 1}, "has been used"),
        (CODE, {"withdrawn": True}, "withdrawn"),
        (CODE, {"expires_at": timezone.now() - timedelta(seconds=1)}, "run out"),
    ],
)
def test_a_bad_code_is_refused_with_the_reason(invitation, typed, change, message):
    Invitation.objects.update(**change)
    assert message in sign_up("Amy", typed).context["form"].errors["invitation"][0]
    assert not Player.objects.exists()


def test_a_refused_name_or_a_double_tap_costs_no_use(invitation):
    Invitation.objects.update(most_uses=5)
    browser = Browser()
    browser.force_login(guest := create_guest())
    assert sign_up("admin", CODE, browser).status_code == 200
    form = browser.fill(username="Amy", password1=PASSWORD, password2=PASSWORD, invitation=CODE)
    assert [reply.status_code for reply in browser.double_tap("/accounts/sign-up/", form)] == [302, 302]
    assert (Invitation.objects.get().uses, invitation.players.get()) == (1, guest)


@pytest.mark.django_db(transaction=True)
def test_of_several_who_use_the_last_place_at_once_one_gets_it(invitation):
    at_once(*(lambda number=number: sign_up(f"Amy{number}", CODE) for number in range(4)))
    assert Player.objects.count() == Invitation.objects.get().uses == 1


def test_staff_make_and_withdraw_one(configure, owner, moderator):
    configure(sign_up="invitation")
    page = owner.post(address(Invitation, "add"), {"note": "老王", "most_uses": 2, "days": 7}, follow=True)
    made = Invitation.objects.get()
    assert made.shown_code in page.text
    assert f'value="{made.code}"' in Browser().get(page.context["link"]).text
    assert timedelta(days=6) < made.expires_at - timezone.now() <= timedelta(days=7)
    assert sign_up("Amy", made.code).status_code == 302
    assert owner.listed(Invitation, q="amy") == owner.listed(Invitation, status="usable") == [made]

    assert moderator.page(made).status_code == moderator.do("withdraw", made).status_code == 403
    owner.do("withdraw", made)
    assert sign_up("Bob", made.code).status_code == 200
    assert owner.listed(Invitation, status="spent") == [made]
