import pytest

from tests.support.table_page import TablePage, open_stacked_table


@pytest.fixture
def visit(server, new_page):
    """A browser on a phone, over plain HTTP. It skips animations unless a test is about them."""

    def open_page(visitor=None, **options):
        defaults = {"screen": "phone", "lan": True, "reduced_motion": "reduce"}
        return TablePage(new_page(server, visitor, **(defaults | options)))

    return open_page


@pytest.fixture
def dealt(server, visit):
    """A new player's page at their first turn against bots, in a deal for which `wanted` holds."""

    def deal(game, wanted=bool, *, terms=None, **options):
        player = server.site.player()
        table = visit(player, **options)
        table.go(open_stacked_table(server, player, table.page, game, wanted, **(terms or {}))).ready()
        table.next_step()
        return table

    return deal
