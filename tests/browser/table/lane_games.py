"""What the lane games' browser tests share. The player under test has seat 0."""

from collections import Counter
from contextlib import contextmanager

from games import registry
from games.advice import Strength
from tests.support.sockets import Socket
from tests.support.table_page import number, open_stacked_table

EVERY_OPTION = {"jokers": True, "shoot": "double", "horse": "TH", "five_of_a_kind": True, "suit_ties": False}


@contextmanager
def with_a_slow_friend(server, visit, game, wanted=bool, *, seats=2, terms=None, **options):
    """A page that is yet to get ready, and the socket of a friend who is, and who moves only when told to."""
    host, friend = server.site.players(2)
    table = visit(host, **options)
    terms = {"seats": seats, "bots": seats - 2} | (terms or {})
    table_id = open_stacked_table(server, host, table.page, game, wanted, **terms)
    server.api(friend, f"tables/{table_id}/join/", {})
    with Socket(server, table_id, friend) as socket:
        socket.send("ready")
        yield table.go(table_id), socket


def shape(deal):
    return sorted(Counter(card[0] for card in deal.hands[0]).values())


def one_low_pair(deal):
    """With the lowest cards in the head, it is a pair and the middle is not: a foul."""
    ranks = sorted("23456789TJQKA".index(card[0]) for card in deal.hands[0])
    return shape(deal) == [1] * 6 + [2] and ranks[0] == ranks[1] and ranks[4] - ranks[2] > 2


def lay_lowest_first(table):
    cards = table.cards()
    table.drag(table.card(cards[0]), table.card(cards[2]))
    table.press("put-2")
    table.drag(table.card(cards[3]), table.card(cards[5]))
    table.press("put-1")
    return [cards[6:], cards[3:6], cards[:3]]


def lanes_on_screen(table):
    cards = "(lane) => [...lane.querySelectorAll('[data-card]')].map((each) => each.dataset.card)"
    return table.page.locator(".lane").evaluate_all(f"(lanes) => lanes.map({cards})")


def tray(table):
    return table.page.locator(".tray [data-card]")


def selected(table):
    return table.cards("[aria-pressed=true]")


def suggest(table):
    """Takes the first suggestion, and waits until it has been judged."""
    table.tap(table.page.locator("[name=suggestion]").first)
    table.page.locator("[name=confirm]:enabled").wait_for()


def stop_the_time(table):
    table.page.clock.install()
    table.page.clock.pause_at(2e9)


def amounts(locator):
    return [number(text) for text in locator.locator(".amount").all_inner_texts()]


def panel(table, seat):
    return table.page.locator(f".seat[data-seat='{seat}']")


def totals(table, seats):
    return [amounts(panel(table, seat).locator(".total"))[0] for seat in range(seats)]


def showdown_of(deal, options, game="shisanshui"):
    """If every seat does as the plain bot does, which is also the first suggestion at a test's table."""
    engine = registry.installed()[game]
    state = engine.start(deal, engine.read_options(options), 1)
    for seat in engine.to_act(state):
        state = engine.act(state, seat, engine.advisor.choose(engine.view(state, seat), Strength.PLAIN))
    return engine.outcome(state).sheet.showdown
