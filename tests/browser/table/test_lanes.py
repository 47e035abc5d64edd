from playwright.sync_api import expect

from tests.browser.table import deals
from tests.support.inspection import enlarge_type
from tests.support.table_page import number


def shape(deal):
    return sorted(deals.ranks(deal.hands[0]).values())


def lowest_are_the_only_pair(deal):
    """As dealt, the head is then a pair and the middle is not: a foul."""
    ranks = sorted("23456789TJQKA".index(card[0]) for card in deal.hands[0])
    return shape(deal) == [1] * 6 + [2] and ranks[0] == ranks[1] and ranks[4] - ranks[2] > 2


def test_cards_swap_by_taps_or_a_drag_and_the_draft_outlives_a_reload(dealt):
    table = dealt("bazhang", lowest_are_the_only_pair)
    cards, head = table.cards(), table.page.locator(".lane-kind b").first
    expect(head).to_have_text("Pair")

    table.tap(table.card(cards[0]))
    table.tap(table.card(cards[7]))
    cards[0], cards[7] = cards[7], cards[0]
    assert table.cards() == cards
    expect(head).to_have_text("High cards")

    table.drag(table.card(cards[7]), table.card(cards[3]))
    cards[3], cards[7] = cards[7], cards[3]
    assert table.cards() == cards

    table.page.reload()
    table.next_step()
    assert table.cards() == cards


def test_a_foul_is_confirmed_only_after_a_warning(dealt):
    table = dealt("bazhang", lowest_are_the_only_pair)
    table.press("confirm")
    expect(table.page.locator(".note")).to_contain_text("A foul loses all three lanes")
    table.press("rearrange")
    assert not any(message["type"] == "act" for message in table.sent)

    table.press("confirm", "confirm-foul")
    expect(table.page.locator("#sheet .duel.own")).to_contain_text("Foul")
    expect(table.page.locator("#sheet .why").first).to_contain_text("A foul pays every lane")


def test_a_hand_that_can_be_declared_offers_both_ways(dealt):
    table = dealt("bazhang", lambda deal: shape(deal) == [2, 2, 2, 2], terms={"seats": 2})
    expect(table.page.locator(".note")).to_have_text("Declare Four pairs · 8 shui, or play the lanes?")
    expect(table.button("confirm")).to_have_text("Play the lanes")
    table.press("declare")
    expect(table.page.locator("#sheet .duel.own")).to_contain_text("Four pairs")
    assert table.points() == [8, -8]


def test_a_joker_says_what_it_stands_for_even_with_large_type(dealt):
    table = dealt("shisanshui", lambda deal: "BJ" in deal.hands[0] and deals.ranks(deal.hands[0])["A"] == 3)
    back = table.page.get_by_role("group", name="Back")
    (missing,) = {"S", "H", "C", "D"} - {card[1] for card in table.cards() if card[0] == "A"}
    suit = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}[missing]
    expect(back).to_contain_text("Bomb")
    expect(back.locator(".stand-ins").get_by_role("img", name=f"A of {suit}")).to_be_visible()

    enlarge_type(table.page)
    assert table.misfits(may_scroll_down=True) == []


def test_the_showdown_turns_lane_by_lane_and_can_be_skipped(dealt):
    table = dealt("shisanshui", reduced_motion="no-preference")
    turned = table.page.locator(".shown-lane.turned")
    table.page.clock.install()
    table.page.clock.pause_at(2e9)
    table.take_step("arrange")

    expect(table.page.locator(".shown-lane")).to_have_count(12)
    expect(turned).to_have_count(0)
    table.page.clock.run_for(600)
    expect(turned).to_have_count(4)
    table.page.clock.run_for(1300)
    expect(turned).to_have_count(8)
    expect(table.page.locator("#sheet")).to_be_hidden()
    table.press("skip")
    expect(turned).to_have_count(12)
    expect(table.page.locator("#sheet")).to_be_visible()


def test_the_sheet_accounts_for_every_shui_from_every_side(dealt):
    table = dealt("bazhang", lambda deal: shape(deal) == [1, 2, 2, 3], terms={"seats": 3})
    points = table.play_hand()
    sweeps = table.state["ending"]["sheet"]["showdown"]["sweeps"]
    assert sweeps

    for seat, side in enumerate(table.page.locator(".side").all()):
        table.tap(side)
        totals = []
        for duel in table.page.locator(".duel:not(.own)").all():
            total, *lanes = map(number, duel.locator(".amount").all_inner_texts())
            doubled = "wins double" in duel.inner_text()
            assert len(lanes) == 3
            assert total == sum(lanes) * (2 if doubled else 1)
            totals.append(total)
        assert len(totals) == 2
        assert sum(totals) == points[seat] == number(table.page.locator(".sum .amount").inner_text())
