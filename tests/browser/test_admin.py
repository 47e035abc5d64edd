"""The admin, used as people use it: with Back, two tabs, and a second pair of hands."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def owner(server, new_page):
    return new_page(server, server.site.player(is_staff=True, is_superuser=True))


def give_role(player_id, name):
    """A new role that may do what moderators may."""
    from chaguan.staff.models import Role
    from chaguan.staff.roles import MODERATORS

    role = Role.objects.create(name=name)
    role.permissions.set(Role.objects.get(name=MODERATORS).permissions.all())
    role.user_set.add(player_id)


def report_a_line_of(player_id, reporter_id):
    from accounts.models import Player
    from chaguan.tables.models import ChatLine
    from tests.support import playing

    table_id = playing.private_table([Player.objects.get(pk=player_id)], bots=1)
    line = ChatLine.objects.create(table_id=table_id, player_id=player_id, text="rude")
    return line.reports.create(reporter_id=reporter_id).pk


def page_of(player):
    return f"/admin/accounts/player/{player.id}/change/"


def save(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Save and continue editing").click()


def test_back_and_send_again_pays_once(server, owner):
    player = server.site.player(nickname="西湖醋鱼")
    owner.goto("/admin/accounts/player/")
    owner.locator("#searchbar").fill("醋鱼")
    with owner.expect_navigation():
        owner.locator("#searchbar").press("Enter")
    expect(owner.locator("#result_list tbody th")).to_have_text([player.name])
    owner.get_by_role("link", name=player.name, exact=True).click()
    owner.get_by_role("link", name="Adjust coins").click()
    owner.get_by_label("Coins").fill("100")
    owner.get_by_label("Reason").fill("A prize")
    owner.get_by_role("button", name="Adjust coins").click()
    expect(owner.locator(".field-coins")).to_contain_text("5,100")

    owner.go_back()
    expect(owner.get_by_label("Reason")).to_have_value("A prize")
    owner.get_by_role("button", name="Adjust coins").click()
    expect(owner.locator(".messagelist")).to_contain_text("carried out once")
    expect(owner.locator(".field-coins")).to_contain_text("5,100")

    owner.get_by_role("button", name="简体中文").click()
    expect(owner.locator(".panel").last).to_contain_text(f"已调整 {player.name} 的银子 +100")


def test_an_old_tab_gives_back_no_role_and_no_fee(server, owner):
    player, old_tab = server.site.player(is_staff=True), owner.context.new_page()
    server.site.call(give_role, player.id, "Stewards")
    for tab in (old_tab, owner):
        tab.goto(page_of(player))
    owner.get_by_label("Stewards").uncheck()
    save(owner)
    old_tab.get_by_label("Portrait").select_option("cat")
    save(old_tab)
    expect(old_tab.get_by_label("Portrait")).to_have_value("cat")
    expect(old_tab.get_by_label("Stewards")).not_to_be_checked()

    owner.goto("/admin/tables/room/add/?game=bazhang")
    owner.locator("#id_slug").fill("side-room")
    owner.locator("#id_name").fill("1")
    owner.locator("#id_is_open").uncheck()  # other tests share the lobby
    owner.locator("#id_ranked").uncheck()
    owner.locator("#id_fee").fill("10")
    save(owner)
    expect(owner.locator(".field-fee")).to_contain_text("An unranked room moves no coins")
    owner.locator("#id_ranked").check()
    save(owner)
    expect(owner.locator(".field-least_balance")).to_contain_text("at least 10")
    owner.locator("#id_least_balance").fill("100")
    save(owner)

    old_tab.goto(owner.url)
    owner.locator("#id_fee").fill("25")
    save(owner)
    old_tab.locator("#id_name").fill("2")
    save(old_tab)
    expect(old_tab.locator(".messagelist .success")).to_be_visible()
    expect(old_tab.locator("#id_fee")).to_have_value("25")


def test_a_moderator_cannot_shorten_the_owners_ban_and_goes_with_their_role(server, new_page, owner):
    cheat, colleague = server.site.player(), server.site.player(is_staff=True)
    server.site.call(give_role, colleague.id, "Wardens")
    report = server.site.call(report_a_line_of, cheat.id, colleague.id)
    owner.goto(page_of(cheat))
    owner.get_by_role("link", name="Ban", exact=True).click()
    owner.get_by_label("Reason").fill("Cheating")
    owner.get_by_label("Until").fill("2086-01-01T00:00")
    owner.get_by_role("button", name="Ban").click()
    expect(owner.locator(".field-status")).to_contain_text("Banned until 2086-01-01")
    expect(owner.locator(".time-zone")).to_contain_text("Asia/Shanghai (UTC+08:00)")

    moderator = new_page(server, colleague, screen="phone")
    moderator.goto(f"/admin/tables/report/{report}/do/ban/")
    expect(moderator.get_by_text("One is running until 2086-01-01")).to_be_visible()
    moderator.get_by_label("Until").fill("2085-01-01T00:00")
    moderator.get_by_role("button", name="Ban").tap()
    expect(moderator.locator(".errorlist")).to_contain_text("Only a role as high")
    moderator.goto(f"/admin/tables/report/{report}/do/ban/")
    moderator.get_by_role("button", name="Ban").tap()
    expect(moderator.locator(".messagelist")).to_contain_text("until 2086-01-01")

    owner.goto("/admin/office/role/")
    owner.get_by_role("link", name="Wardens").click()
    owner.get_by_role("link", name="Delete").click()
    with owner.expect_navigation():
        owner.get_by_role("button", name="Yes, I").click()
    moderator.reload()
    expect(moderator.get_by_role("button", name="Log in")).to_be_visible()
