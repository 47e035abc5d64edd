"""From the front page, on a phone and over plain HTTP, to cards in hand."""

import re

import pytest
from playwright.sync_api import expect

from games import registry
from tests.support.sites import PASSWORD
from tests.support.table_page import TablePage


@pytest.fixture
def arrive(server, new_page):
    def open_front_page(locale="zh-CN"):
        page = new_page(server, screen="phone", locale=locale, lan=True)
        page.goto("/")
        return page

    return open_front_page


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).tap()


def expect_cards(page):
    expect(page.locator("#teahouse button[data-card]").first).to_be_visible()


@pytest.mark.parametrize("place", range(3), ids=list(registry.installed())[:3])
def test_two_taps_bring_a_stranger_cards_and_the_lobby_leads_back_to_them(arrive, place):
    page = arrive()
    play = page.get_by_role("button", name="马上玩").nth(place)
    expect(play).to_be_in_viewport(ratio=1)
    play.tap()
    page.tap("[name=ready]")
    expect_cards(page)
    page.goto("/")
    tap(page, "回到牌桌", "link")
    expect_cards(page)


def test_one_friend_comes_by_code_and_another_by_link(arrive):
    host, by_code, by_link = arrive(), arrive(), arrive()
    tap(host, "好友桌", "link")
    tap(host, "温州八张", "link")
    host.get_by_role("group", name="机器人", exact=True).get_by_label("3").check()
    host.get_by_role("group", name="人数").get_by_label("3").check()
    expect(host.locator("[name=bots]:checked")).to_have_value("2")
    host.get_by_role("group", name="机器人", exact=True).get_by_label("0").check()
    tap(host, "开桌")

    by_code.fill("#code", host.locator("#invitation .table-code b").text_content())
    tap(by_code, "加入")
    by_link.goto(host.url)
    by_link.tap("[name=sit]")
    for page in (host, by_code, by_link):
        page.keyboard.press("Escape")  # a new table opens on its invitation
        page.tap("[name=ready]")
    for page in (host, by_code, by_link):
        expect_cards(page)


def test_a_guest_signs_up_in_mid_hand_and_carries_on_from_another_device(arrive):
    phone, other = arrive("en"), arrive("en")
    phone.get_by_role("button", name="Play now").nth(list(registry.installed()).index("shisanshui")).tap()
    phone.tap("[name=ready]")
    expect_cards(phone)
    phone.goto("/accounts/sign-up/")
    phone.get_by_label("Name").fill("断桥残雪")
    for box in phone.get_by_label(re.compile("^Password")).all():
        box.fill(PASSWORD)
    tap(phone, "Sign up")
    expect(phone.get_by_role("alert")).to_have_text("Welcome, 断桥残雪.")

    table = TablePage(other)
    tap(other, "繁體中文")
    tap(other, "登入", "link")
    other.get_by_label("名字").fill("断桥残雪")
    other.get_by_label("密碼").fill(PASSWORD)
    tap(other, "登入")
    tap(other, "回到牌桌", "link")
    table.play_hand()
    expect(other.locator("#sheet-points .own")).to_have_count(1)
