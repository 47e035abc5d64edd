from playwright.sync_api import expect

from tests.support.inspection import serious_findings, sideways_overflow


def test_a_preset_takes_one_tap_and_follows_the_details(server, new_page):
    page = new_page(server, screen="phone")
    page.goto("/games/shisanshui/private/")
    chosen = page.locator("[name=preset]:checked")
    expect(chosen).to_have_value("published")

    page.tap("[name=preset][value=horse]")
    page.tap(".rule-options summary")
    expect(page.locator("[name=option_horse]:checked")).to_have_value("5H")
    expect(page.locator("[name=option_five_of_a_kind]")).to_be_checked()
    page.tap("[name=option_horse][value=off]")
    expect(chosen).to_have_count(0)
    page.tap("[name=option_five_of_a_kind]")
    expect(chosen).to_have_value("shoot")
    assert serious_findings(page) == []
    assert sideways_overflow(page) == 0

    with page.expect_request(lambda request: request.method == "POST") as sent:
        page.get_by_role("button", name="Open the table").tap()
    assert "option_shoot=double&option_horse=off&option_suit_ties=on" in sent.value.post_data
    page.wait_for_url("**/tables/*/")
