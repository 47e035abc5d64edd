from playwright.sync_api import expect


def test_a_signed_in_reader_can_try_a_route_that_writes(server, new_page):
    visitor = server.site.player()
    page = new_page(server, visitor, lan=True)

    page.goto("/api/v1/docs/#/tables/openTable")
    page.locator("textarea").fill('{"game": "bazhang"}')
    page.get_by_role("button", name="Execute").click()

    expect(page.locator(".live-responses-table .response .response-col_status")).to_have_text("201")
    expect(page.locator(".live-responses-table")).to_contain_text(server.api(visitor, "me/")["table"])
