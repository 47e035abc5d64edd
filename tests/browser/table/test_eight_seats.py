"""The fullest table of 十三水."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.lane_games import EVERY_OPTION, amounts, totals
from tests.support.table_page import open_table


@pytest.mark.timeout(900)
def test_eight_browsers_play_a_hand_with_every_option_on(server, visit):
    players = server.site.players(8)
    table_id = open_table(server, players[0], "shisanshui", seats=8, options=EVERY_OPTION)
    for player in players[1:]:
        server.api(player, f"tables/{table_id}/join/", {})
    tables = [visit(player, locale="zh-CN").go(table_id).ready() for player in players]

    for table in tables:
        table.take_step(table.next_step())

    state = tables[-1].until(lambda state: state["ending"])
    points, sheet = state["result"]["points"], state["ending"]["sheet"]
    assert sheet["house"] == {"shoot": "double", "horse": "TH", "five_of_a_kind": True, "suit_ties": False}
    assert sum(points) == 0
    for table in tables:
        expect(table.page.locator("#sheet")).to_be_visible()
        assert table.points() == totals(table, 8) == points
        expect(table.page.locator("#fairness")).to_have_attribute("data-verdict", "fair")
        expect(table.page.locator(".bullet-hole")).to_have_count(len(sheet["showdown"].get("shots", [])))
        assert amounts(table.page.locator("#sheet .sum")) == [points[table.state["seat"]]]
