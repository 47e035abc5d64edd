from playwright.sync_api import expect

from tests.support.inspection import serious_findings


def test_a_signed_in_reader_can_try_a_route_that_writes(server, new_page):
    visitor = server.site.player()
    page = new_page(server, visitor, lan=True)

    page.goto("/api/v1/docs/#/tables/openTable")
    page.locator("textarea").fill('{"game": "bazhang"}')
    assert serious_findings(page) == []
    page.get_by_role("button", name="Execute").click()

    expect(page.locator(".live-responses-table .response .response-col_status")).to_have_text("201")
    expect(page.locator(".live-responses-table")).to_contain_text(server.api(visitor, "me/")["table"])


def test_a_reader_in_taiwan_is_told_to_sign_in_then_pastes_a_token_and_runs_the_example(server, new_page):
    visitor = server.site.player()
    page = new_page(server, locale="zh-TW")
    reply = page.locator(".live-responses-table")
    new_page.expect_error("401")
    page.goto("/api/v1/docs/#/tables/openTable")

    page.get_by_role("button", name="Execute").click()
    expect(reply).to_contain_text("尚未登入")
    page.locator("button.authorize").click()
    page.fill("#auth-bearer-value", visitor.token)
    page.press("#auth-bearer-value", "Enter")
    page.locator(".close-modal").click()
    page.get_by_role("button", name="Execute").click()

    expect(reply.locator(".response .response-col_status")).to_have_text("201")
