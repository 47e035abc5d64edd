"""What is stored or fixed in one language still reads in the reader's."""

from playwright.sync_api import expect


def test_level_titles_and_the_staff_log_are_in_the_readers_language(server, new_page):
    owner, cheat = server.site.player(is_staff=True, is_superuser=True), server.site.player()
    english, traditional = new_page(server, owner), new_page(server, owner, locale="zh-TW")
    english.goto(f"/admin/accounts/player/{cheat.id}/do/ban/")
    english.get_by_label("Reason").fill("Cheating")
    english.get_by_role("button", name="Ban").click()
    expect(english.locator(".messagelist")).to_contain_text(f"Banned {cheat.name}")

    traditional.goto("/admin/office/logline/")
    expect(traditional.locator("#result_list tbody tr").first).to_contain_text(f"已封禁 {cheat.name}，到")
    traditional.goto("/ladders/bazhang/")
    expect(traditional.locator("#levels tbody tr").last).to_contain_text("科員")
    english.goto("/ladders/bazhang/")
    expect(english.locator("#levels tbody tr").last).to_contain_text("Clerk")
