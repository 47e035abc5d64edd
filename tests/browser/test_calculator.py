from playwright.sync_api import expect

from tests.support.inspection import serious_findings, sideways_overflow

RUNS, PAIRS = "4S 5H 6C 7D 8S JH QC KD", "9S 9D TC TH 2S AS AH AC"


def enter(page, cards):
    for card in cards.split():
        page.tap(f"#keypad [value='{card}']")


def test_an_evening_with_real_cards_is_scored_and_survives_a_reload(server, new_page):
    page = new_page(server, screen="phone", lan=True)
    page.goto("/games/bazhang/calculator/")
    page.fill("#player-name", "<i>Amy</i>")
    enter(page, "3D")
    page.tap("#slots [data-card='3D']")
    enter(page, f"{RUNS} {PAIRS}")
    expect(page.locator("#totals p")).to_have_text(["<i>Amy</i>−12", "Player 2+12"])
    assert serious_findings(page) == []
    assert sideways_overflow(page) == 0

    page.get_by_label("<i>Amy</i> declared").check()
    expect(page.locator("#totals .amount")).to_have_text(["+3", "−3"])
    page.tap("#next-hand")
    enter(page, f"{PAIRS} {RUNS}")
    page.reload()
    page.tap("#next-hand")
    expect(page.locator("#tally tfoot .amount")).to_have_text(["+15", "−15"])


def test_cards_can_be_entered_by_keyboard_and_none_twice(server, new_page):
    page = new_page(server)
    page.goto("/games/shisanshui/calculator/")
    page.focus("#keypad [value='2S']")
    for key in ["Enter", "Enter", "ArrowRight", "ArrowDown", "Enter", *["ArrowDown"] * 3, "Enter"]:
        page.keyboard.press(key)
    placed = page.locator("#slots .card").evaluate_all("(cards) => cards.map((card) => card.dataset.card)")
    assert placed == ["2S", "3H", "BJ"]
    expect(page.locator("#progress")).to_have_text("Next card: Player 1, Middle")


def test_cards_are_kept_when_the_server_cannot_be_reached(server, new_page):
    page = new_page(server, screen="phone")
    new_page.expect_error("ERR_FAILED")
    page.goto("/games/bazhang/calculator/")
    page.route("**/score/", lambda route: route.abort(), times=1)
    enter(page, f"{RUNS} {PAIRS}")
    page.get_by_role("button", name="Try again").tap()
    expect(page.locator("#totals .amount")).to_have_text(["−12", "+12"])
