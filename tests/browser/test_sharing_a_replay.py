"""A replay on its way through WeChat: its link, its record, and signing in to see it."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.test_match_page import pasted
from tests.support.archives import finished_hand_id
from tests.support.sites import PASSWORD

WECHAT = {"user_agent": "Mozilla/5.0 (iPhone) MicroMessenger/8.0", "screen": "phone", "lan": True}


def test_a_private_hand_is_shared_downloaded_and_withdrawn_in_wechat(server, new_page):
    visitor = server.site.player()
    hand_id = server.site.call(finished_hand_id, [visitor.name], bots=1)
    page = new_page(server, visitor, locale="zh-CN", **WECHAT)
    page.goto(f"/hands/{hand_id}/")

    page.get_by_role("button", name="分享").dblclick()
    page.get_by_role("button", name="生成链接").click()
    page.get_by_role("button", name="复制链接").click()
    link = pasted(page)
    assert "?key=" in link
    assert page.url == link  # which is what WeChat's menu sends
    page.goto(f"/hands/{hand_id}/")
    page.get_by_role("button", name="分享").click()
    expect(page.get_by_text("点右上角")).to_be_in_viewport()
    expect(page).to_have_url(link)

    friend = new_page(server, **WECHAT)
    friend.goto(link)
    friend.click("#last")
    expect(friend.locator("#move .count")).to_have_text("2 / 2")
    friend.get_by_text("Download the record").click()
    elsewhere = new_page(server, lan=True)
    elsewhere.goto("/")
    with elsewhere.expect_download() as download:
        elsewhere.evaluate("(address) => location.assign(address)", friend.input_value("#own-link"))
    assert json.loads(Path(download.value.path()).read_bytes())["id"] == hand_id

    new_page.expect_error("404")
    page.get_by_role("button", name="收回链接").click()
    expect(page.get_by_text("链接已收回")).to_be_visible()
    assert friend.goto(link).status == 404


def test_a_plain_link_offers_sign_in_and_returns_to_the_hand(server, new_page):
    visitor = server.site.player()
    hand_id = server.site.call(finished_hand_id, [visitor.name], bots=1)
    page = new_page(server, **WECHAT)
    new_page.expect_error("404")

    page.goto(f"/hands/{hand_id}/")
    page.locator("main").get_by_role("link", name="Sign in").click()
    page.fill("[name=username]", visitor.name)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")

    expect(page.locator(".outcome")).to_contain_text(visitor.name)
    assert page.url.endswith(f"/hands/{hand_id}/")


def test_a_file_from_the_apis_own_page_has_a_way_out_too(server, new_page):
    page = new_page(server, **WECHAT)

    page.goto("/api/v1/docs/#/leaderboards/exportLeaderboard")
    page.get_by_placeholder("game").fill("bazhang")
    page.get_by_role("button", name="Execute").click()

    expect(page.get_by_role("heading", name="Download in your browser")).to_be_visible()
