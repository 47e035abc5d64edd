"""What is played when time runs out on an arrangement."""

from functools import partial

from playwright.sync_api import expect

from games import registry
from games.advice import Strength
from tests.browser.table.lane_games import (
    lanes_on_screen,
    lay_lowest_first,
    one_low_pair,
    shape,
    suggest,
    with_a_slow_friend,
)


def _run_out_the_clock(table_id):
    from chaguan.tables import control
    from chaguan.tables.rules import chores
    from chaguan.tables.rules.schedule import Chore

    control.change(table_id, partial(chores.do_chore, chore=Chore(0, "clock", seat=0)))


def time_out(server, table):
    """What the table's timer does at the deadline, without the wait. Returns the move that it made."""
    server.site.call(_run_out_the_clock, table.state["table"]["id"])
    return table.until(lambda state: state["played_for"])["played_for"][0]


def prepared(table, lanes, *, declare=False):
    action = lanes and {"type": "arrange", "lanes": lanes, "declare": declare}
    table.until(lambda state: state["prepared"] == action)


def note(table):
    return table.page.locator("#info .note")


def test_the_lanes_on_screen_are_played_and_follow_the_player_to_another_browser(server, visit):
    with with_a_slow_friend(server, visit, "shisanshui") as (table, _):
        table.ready().next_step()
        suggest(table)
        expect(note(table)).to_have_text("If time runs out, these lanes are played.")
        lanes = lanes_on_screen(table)
        prepared(table, lanes)

        other = visit(server.site.sign_in(table.state["table"]["players"][0]["name"]))
        other.go(table.state["table"]["id"]).next_step()
        assert lanes_on_screen(other) == lanes
        other.drag(*(other.card(card) for card in lanes[2][:2]))
        lanes[2][:2] = lanes[2][1::-1]
        prepared(table, lanes)
        expect(table.page.locator(".lane").last.locator(".card").first).to_have_attribute(
            "data-card", lanes[2][0]
        )

        move = time_out(server, table)
        assert (move["why"], move["action"]["lanes"]) == ("prepared", lanes)
        expect(note(table)).to_have_text("Time ran out, so your lanes were played as they stood.")
        assert lanes_on_screen(table) == lanes


def test_a_foul_or_an_unfinished_arrangement_gives_way_to_random_lanes_that_are_shown(server, visit):
    with with_a_slow_friend(server, visit, "bazhang", one_low_pair) as (table, _):
        table.ready().next_step()
        suggest(table)
        prepared(table, lanes_on_screen(table))
        table.press("clear")
        prepared(table, None)
        suggest(table)
        prepared(table, lanes_on_screen(table))
        table.press("swap-lanes")
        expect(note(table)).to_contain_text("Foul")
        prepared(table, None)

        move = time_out(server, table)
        assert move["why"] == "clock"
        expect(note(table)).to_have_text("Time ran out, so these lanes were drawn at random.")
        for _ in range(2):
            expect(table.page.locator(".lane-kind b")).to_have_count(3)
            assert list(map(sorted, lanes_on_screen(table))) == list(map(sorted, move["action"]["lanes"]))
            expect(table.page.locator("#hand button:enabled:visible")).to_have_count(0)
            table.page.reload()


def test_the_clock_declares_if_the_primary_button_would(server, dealt):
    table = dealt("bazhang", lambda deal: shape(deal) == [2, 2, 2, 2], terms={"seats": 2})
    lay_lowest_first(table)
    expect(table.page.locator("#controls .primary")).to_have_text("Declare")
    prepared(table, lanes_on_screen(table), declare=True)

    assert time_out(server, table)["action"]["declare"]
    assert table.play_hand() == [8, -8]


def test_a_suggestion_whose_lanes_pay_more_than_declaring_is_not_declared(server, dealt):
    def bomb_best_broken(deal):
        engine = registry.installed()["bazhang"]
        view = engine.view(engine.start(deal, engine.read_options({}), 1), 0)
        return shape(deal)[-1] == 4 and not engine.advisor.choose(view, Strength.STRONG).declare

    table = dealt("bazhang", bomb_best_broken, terms={"seats": 2, "strong_hints": True})
    suggest(table)
    lanes = lanes_on_screen(table)
    for _ in range(2):
        expect(table.button("declare")).to_be_enabled()
        expect(table.page.locator("#controls .primary")).to_have_text("Play the lanes")
        prepared(table, lanes)
        table.page.reload()
    assert time_out(server, table)["action"] == {"type": "arrange", "lanes": lanes, "declare": False}
