"""What the page does when its socket, or what comes through it, cannot be trusted."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import deals
from tests.support.table_page import TablePage, open_stacked_table, open_table
from tests.support.wire import Wire


def test_a_dead_socket_is_noticed_on_waking_and_the_move_made_meanwhile_is_not_lost(server, visit):
    player = server.site.player()
    table = visit(player)
    wire = Wire(table.page)
    table.page.clock.install()
    table.go(open_stacked_table(server, player, table.page, "sankouyi", deals.speaks_first)).ready()
    table.next_step()

    table.page.clock.pause_at(table.page.evaluate("Date.now()") / 1000 + 3)
    wire.go_dead()
    table.press("bid-3")
    table.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    table.page.clock.run_for(4000)
    expect(table.page.locator("#connection")).to_have_text("Connection lost. Reconnecting…")

    table.page.clock.resume()
    expect(table.page.locator(".fan button")).to_have_count(33)
    expect(table.page.locator("#connection")).to_be_empty()


def test_the_page_comes_back_by_itself_after_a_restart(new_site, new_page):
    server = new_site().serve()
    player = server.site.player()
    table = TablePage(new_page(server, player, reduced_motion="reduce"))
    table.go(open_table(server, player, "bazhang", bots=3)).ready().next_step()
    cards = table.cards()

    new_page.expect_error("WebSocket connection")
    server.kill()
    expect(table.page.locator("#connection")).to_contain_text("Reconnecting")
    server.start()
    expect(table.page.locator("#connection")).to_be_empty()
    assert table.cards() == cards
    assert table.play_hand() == table.state["result"]["points"]


def swap_the_commitment(state):
    if state["hand"] is None:
        state["table"]["commitment"] = "0" * 64


def drop_the_entropy(state):
    if state["ending"]:
        state["ending"]["proof"]["entropy"][0] = ""


def stack_a_rivals_cards(state):
    if state["ending"]:
        one, other = state["ending"]["sheet"]["seats"][1:3]
        one["cards"], other["cards"] = other["cards"], one["cards"]


@pytest.mark.parametrize("cheat", [swap_the_commitment, drop_the_entropy, stack_a_rivals_cards])
def test_a_deal_that_breaks_its_promise_is_marked(server, visit, cheat):
    player = server.site.player()
    table = visit(player)
    Wire(table.page, cheat)
    table.go(open_table(server, player, "bazhang", bots=3)).ready().next_step()
    table.tap(table.page.locator("#autoplay"))
    expect(table.page.locator("#fairness")).to_have_attribute("data-verdict", "unfair")
