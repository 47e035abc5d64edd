"""Making an arrangement: by hand, by the lane-type buttons, and with twins."""

from collections import Counter

from playwright.sync_api import expect

from tests.browser.table import deals
from tests.browser.table.lane_games import (
    lanes_on_screen,
    lay_lowest_first,
    one_low_pair,
    selected,
    shape,
    stop_the_time,
    suggest,
    tray,
    with_a_slow_friend,
)
from tests.support.inspection import enlarge_type


def names(table):
    return table.page.locator(".lane-kind b")


def test_the_type_buttons_step_through_the_ways_and_the_last_lane_fills_itself(dealt):
    table = dealt(
        "shisanshui",
        lambda deal: shape(deal) == [1, 1, 1, 1, 2, 2, 2, 3],
        terms={"options": {"jokers": False}},
    )
    held = deals.ranks(table.cards())
    (three,) = [rank for rank in held if held[rank] == 3]
    high, middle, low = [rank for rank in held if held[rank] == 2]
    expect(table.page.locator("[name=kind-four], [name=kind-five]")).to_have_count(0)
    expect(table.button("confirm")).to_be_disabled()

    for nth, pair in enumerate([low, middle, high, low]):
        table.press("kind-full_house")
        assert deals.ranks(selected(table)) == {three: 3, pair: 2}
        expect(table.page.locator("#info .note")).to_contain_text(f"Full house, {nth % 3 + 1} of 3")
    table.press("put-0")
    expect(table.page.locator("#info .note")).to_have_text("Head: only 3 cards fit.")
    table.press("put-1")
    expect(names(table)).to_have_text(["Full house"])
    expect(table.button("kind-three")).to_be_disabled()

    table.press("kind-two_pairs", "put-2")
    expect(table.button("put-2")).to_have_text("1 more")
    table.tap(tray(table).last)
    table.press("put-2")
    expect(tray(table)).to_have_count(0)
    expect(names(table)).to_have_text(["High cards", "Full house", "Two pairs"])
    expect(table.page.locator("#info .note")).to_contain_text("Foul")

    head, middle, back = lanes_on_screen(table)
    table.press("swap-lanes")
    expect(names(table)).to_have_text(["High cards", "Two pairs", "Full house"])
    table.press("confirm")
    assert table.until(lambda state: state["ending"])["view"]["arrangement"]["lanes"] == [head, back, middle]


def test_the_tray_sorts_by_rank_or_suit_and_remembers_which(dealt):
    table = dealt("shisanshui", lambda deal: "LJ" in deal.hands[0] and "BJ" not in deal.hands[0])
    by_rank = table.state["view"]["cards"]
    by_suit = sorted(by_rank, key=lambda card: "JSHCD".index(card[1]))
    assert table.cards() == by_rank != by_suit

    table.tap(table.card(by_rank[1]))
    table.press("sort")
    assert (table.cards(), selected(table)) == (by_suit, [by_rank[1]])
    table.page.reload()
    table.next_step()
    assert table.cards() == by_suit
    table.press("sort")
    assert table.cards() == by_rank


def test_cards_move_by_taps_or_a_drag_and_half_a_draft_outlives_a_reload(dealt):
    table = dealt("bazhang", one_low_pair)
    head, middle, back = lay_lowest_first(table)
    assert lanes_on_screen(table) == [head, middle, back]
    expect(names(table).first).to_have_text("Pair")

    table.tap(table.card(head[0]))
    table.tap(table.card(back[2]))
    head[0], back[2] = back[2], head[0]
    expect(names(table).first).to_have_text("High cards")
    table.drag(table.card(back[2]), table.card(middle[1]))
    middle[1], back[2] = back[2], middle[1]
    assert lanes_on_screen(table) == [head, middle, back]

    table.drag(table.card(head.pop()), table.page.locator(".tray"))
    table.press("clear-1")
    table.drag(table.card(middle[0]), table.button("put-1"))
    assert lanes_on_screen(table) == [head, middle[:1], back]

    table.page.reload()
    table.next_step()
    assert lanes_on_screen(table) == [head, middle[:1], back]
    expect(names(table)).to_have_count(1)
    table.press("clear")
    assert lanes_on_screen(table) == [[], [], []]


def test_without_hints_there_are_no_suggestions_but_the_type_buttons_stay(server, visit):
    with with_a_slow_friend(server, visit, "bazhang", one_low_pair, terms={"hints": False}) as (table, _):
        table.ready().press("kind-pair", "put-0")
        expect(names(table)).to_have_text(["Pair"])
        expect(table.page.locator(".suggestions")).to_be_hidden()
        assert not any(message["type"] == "hint" for message in table.sent)


def test_twins_are_selected_and_moved_one_at_a_time(dealt):
    table = dealt("shisanshui", lambda deal: len(set(deal.hands[0])) == 12, terms={"seats": 5})
    ((twin, _),) = Counter(table.cards()).most_common(1)

    table.tap(table.card(twin).last)
    assert selected(table) == [twin]
    table.press("put-0")
    table.tap(table.card(twin).last)
    table.press("put-2")
    assert lanes_on_screen(table) == [[twin], [], [twin]]
    other = table.cards()[-1]
    table.tap(table.card(twin).first)
    table.tap(table.card(other))
    table.page.reload()
    table.next_step()
    assert lanes_on_screen(table) == [[other], [], [twin]]
    assert sorted(table.cards()) == sorted(table.state["view"]["cards"])

    suggest(table)
    assert sum(lane.count(twin) for lane in lanes_on_screen(table)) == 2
    assert sum(table.play_hand()) == 0


def test_lanes_are_arranged_by_keyboard_alone(dealt):
    table = dealt("bazhang", one_low_pair, screen="desktop")
    cards, keys = table.cards(), table.page.keyboard
    table.card(cards[0]).focus()
    for key in ("Space", "ArrowRight", "Space", "ArrowRight", "Space", "b"):
        keys.press(key)
    expect(table.card(cards[3])).to_be_focused()
    for key in ("End", "Space", "ArrowLeft", "Space", "h"):
        keys.press(key)
    assert lanes_on_screen(table) == [cards[6:], cards[3:6], cards[:3]]
    for key in ("Home", "Space", "End", "Space"):
        keys.press(key)
    expect(table.card(cards[2])).to_be_focused()
    assert lanes_on_screen(table)[0] == [cards[2], cards[7]]

    keys.press("1")
    expect(table.button("confirm")).to_be_enabled()
    keys.press("Enter")
    expect(table.page.locator("#sheet")).to_be_visible()


def test_a_foul_is_confirmed_only_after_a_warning(dealt):
    table = dealt("bazhang", one_low_pair)
    lay_lowest_first(table)
    expect(table.button("confirm")).to_be_enabled()
    box = table.button("confirm").bounding_box()
    stop_the_time(table)
    for _ in range(2):  # a double tap, where the button that insists on the foul is about to be
        table.page.touchscreen.tap(box["x"] + box["width"] - 10, box["y"] + box["height"] / 2)
    expect(table.page.locator("#info .note")).to_contain_text("A foul loses all three lanes")
    table.page.clock.resume()
    table.press("rearrange")
    assert not any(message["type"] == "act" for message in table.sent)

    table.press("confirm", "confirm-foul")
    expect(table.page.locator("#sheet .duel.own")).to_contain_text("Foul")
    expect(table.page.locator("#sheet .why").first).to_contain_text("A foul pays every lane")


def test_a_hand_that_can_be_declared_offers_both_ways(dealt):
    table = dealt("bazhang", lambda deal: shape(deal) == [2, 2, 2, 2], terms={"seats": 2})
    lay_lowest_first(table)
    expect(table.page.locator("#info .note")).to_have_text("Declare Four pairs · 8 shui, or play the lanes?")
    expect(table.button("confirm")).to_have_text("Play the lanes")
    table.press("declare")
    expect(table.page.locator("#sheet .duel.own")).to_contain_text("Four pairs")
    assert table.points() == [8, -8]


def test_a_joker_says_what_it_stands_for_even_with_large_type(dealt):
    table = dealt("shisanshui", lambda deal: "BJ" in deal.hands[0] and deals.ranks(deal.hands[0])["A"] == 3)
    (missing,) = {"S", "H", "C", "D"} - {card[1] for card in table.cards() if card[0] == "A"}
    suit = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}[missing]
    table.press("kind-four")
    table.tap(tray(table).last)
    table.press("put-2")
    expect(table.page.get_by_role("group", name="Back")).to_contain_text("Bomb")
    expect(table.card("BJ")).to_have_accessible_name(f"big joker, Joker as A of {suit}")
    expect(table.card("BJ").locator(".card-mark")).to_be_visible()

    enlarge_type(table.page)
    assert table.misfits(may_scroll_down=True) == []
    table.press("clear-2")
    expect(table.card("BJ")).to_have_accessible_name("big joker")
