"""The ladder, the wallet and the admin, from a seat at a real table."""

import pytest
from playwright.sync_api import expect

from tests.support.sites import PASSWORD
from tests.support.table_page import TablePage, number


@pytest.fixture
def server(new_site):
    """Of its own, so that nobody else's players wait in the ranked room."""
    return new_site().serve()


def sit_together(server, new_page, players):
    """At one table of a ranked room for two, with the cards dealt."""
    server.site.call(make_room_for_two)
    (table_id,) = {server.api(player, "rooms/bazhang-master/join/", {})["id"] for player in players}
    tables = [TablePage(new_page(server, player)).go(table_id).ready() for player in players]
    assert [table.next_step() for table in tables] == ["arrange", "arrange"]
    return tables


def make_room_for_two():
    from chaguan.tables.models import Room

    Room.objects.filter(slug="bazhang-master").update(seats=2, turn_seconds=600, rate=7, fee=11, stake=3)


def figure(page, selector):
    return number(page.locator(selector).inner_text().replace(",", ""))


def test_a_ranked_hand_moves_ladder_and_wallet_by_exactly_the_score_sheet(server, new_page):
    players = server.site.players(2)
    tables = sit_together(server, new_page, players)
    for table in tables:
        table.take_step("arrange")

    for seat, (player, table) in enumerate(zip(players, tables, strict=True)):
        page, points = table.page, table.play_hand()[seat]
        coins, fee, balance = (
            figure(page, f"#sheet-account .{line} dd") for line in ("coins", "fee", "balance")
        )
        assert (coins, fee, balance) == (7 * points, -11, 5000 + 7 * points - 11)

        page.goto(f"/players/{player.name}/")
        assert figure(page, "#bazhang .points") == points
        expect(page.locator("#bazhang .rates dd").first).to_have_text("1")
        page.get_by_role("link", name="Your coins").click()
        expect(page.locator("#balance")).to_have_text(f"{balance:,}")
        assert figure(page, "tr:has-text('Service fee') strong") == fee
        assert figure(page, "tr:has-text('Won or lost') strong") == coins
    assert server.site.run("audit").stdout == "The books agree. Wallets: 2. Ranked hands: 1.\n"


def test_an_admin_bans_a_seated_player(server, new_page):
    cheat, other = server.site.players(2)
    cheats_table, others_table = sit_together(server, new_page, [cheat, other])
    owner = server.site.player("boss", is_staff=True, is_superuser=True)

    admin = new_page(server)
    admin.goto("/admin/")
    admin.get_by_label("Name").fill(owner.name)
    admin.get_by_label("Password").fill(PASSWORD)
    admin.get_by_role("button", name="Log in").click()
    admin.get_by_role("link", name="2 Players online").click()
    admin.get_by_role("link", name=cheat.name).click()
    admin.get_by_role("link", name="Ban", exact=True).click()
    admin.get_by_label("Reason").fill("Passing signals")
    admin.get_by_role("button", name="Ban").click()
    expect(admin.locator(".messagelist")).to_contain_text(f"Banned {cheat.name} until")

    expect(cheats_table.page.locator("#connection")).to_be_visible()
    others_table.until(lambda state: state["table"]["seats"][0]["away"])
    assert server.http.get("/api/v1/me/", headers=cheat.headers).status_code == 401
    cheats_table.page.goto("/")
    expect(cheats_table.page.get_by_role("alert")).to_contain_text("Passing signals")
