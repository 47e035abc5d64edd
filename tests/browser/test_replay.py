"""The page of a finished hand."""

import json
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from chaguan.archive.models import Hand
from chaguan.tables import control
from chaguan.tables.rules import commands
from games.advice import Strength
from games.records.verification import verify
from games.sankouyi.state import Bid
from games.shuffle import Chance
from tests.support import playing
from tests.support.archives import finished_hand_id


@pytest.fixture
def played(server):
    def play(game):
        visitor = server.site.player()
        hand_id = server.site.call(finished_hand_id, [visitor.name], f"{game}-practice")
        return visitor, server.api(visitor, f"hands/{hand_id}/")

    return play


def cards_in(locator):
    return sorted(
        locator.locator("[data-card]").evaluate_all("cards => cards.map((card) => card.dataset.card)")
    )


def dealt(hand):
    return sorted(card for cards in hand["deal"]["hands"] for card in cards)


def test_from_history_through_every_step_to_the_record(server, new_page, played):
    visitor, hand = played("sankouyi")
    page = new_page(server, visitor, screen="phone", lan=True)
    page.goto(f"/players/{visitor.name}/hands/")
    page.locator(".hands a").click()
    count, moves = page.locator("#move .count"), len(hand["actions"])

    expect(count).to_have_text(f"0 / {moves}")
    assert len(cards_in(page.locator("#position"))) >= 100
    page.click("#next")
    page.keyboard.press("ArrowRight")
    expect(count).to_have_text(f"2 / {moves}")
    page.click("#last")
    page.locator("#position [data-term=banker]").tap()
    expect(page.locator(".explanation")).to_contain_text("plays alone")
    page.keyboard.press("ArrowRight")
    page.reload()
    expect(count).to_have_text(f"{moves} / {moves}")
    assert cards_in(page.locator("#move .line").first) == sorted(hand["actions"][-1]["cards"])
    expect(page.locator("#fairness")).to_have_attribute("data-verdict", "fair")
    with page.expect_download() as download:
        page.get_by_text("Download the record").click()
    assert verify(json.loads(Path(download.value.path()).read_bytes()))["status"] == "verified"


def test_the_review_sets_an_arrangement_beside_the_best(server, new_page, played):
    visitor, hand = played("shisanshui")
    page = new_page(server, visitor)
    page.goto(f"/hands/{hand['id']}/")
    own = page.locator(".seat-review[open]")
    expect(own).to_contain_text(visitor.name)
    seat = next(player["seat"] for player in hand["players"] if player["username"] == visitor.name)
    review = server.api(visitor, f"hands/{hand['id']}/review/")
    [remark] = [remark for remark in review["remarks"] if remark["seat"] == seat]

    assert cards_in(page.locator("#position")) == dealt(hand)
    shown = 1 if remark["best"] == remark["played"] else 2
    assert cards_in(own) == sorted(hand["deal"]["hands"][seat] * shown)
    best, given_up, luck, points = (
        float(text.replace("−", "-")) for text in own.locator("dd").all_inner_texts()
    )
    assert (-given_up, points) == (remark["given_up"], hand["result"]["points"][seat])
    assert best + given_up + luck == pytest.approx(points)
    own.get_by_role("link").click()
    expect(page.locator("#move")).to_contain_text(visitor.name)


def hand_of_a_passer(name):
    """They are the banker, and pass whenever they may."""
    player = Player.objects.get(username=name)
    table = playing.private_table([player], "sankouyi", bots=3, turn_seconds=600)
    state = playing.deal(table)
    seat = state.seat_of(player.pk)
    while state.live_hand:
        position = state.hand.position
        action = state.game.on_timeout(position, position.turn, Chance("passer", []))
        if position.banker is None and position.turn == seat:
            action = Bid(1)
        elif position.banker is not None and position.turn != seat:
            action = state.game.advisor.choose(state.game.view(position, position.turn), Strength.PLAIN)
        by = "player" if position.turn == seat else "bot"
        state = control.change(table, partial(commands.play, seat=position.turn, action=action, by=by))
    return state.hand.id, seat


def test_the_review_draws_the_chances_and_says_why_at_the_turning_point(server, new_page):
    visitor = server.site.player()
    for _ in range(8):  # a hopeless deal has no turning point
        hand_id, seat = server.site.call(hand_of_a_passer, visitor.name)
        page = new_page(server, visitor, screen="phone")
        page.goto(f"/hands/{hand_id}/")
        own = page.locator(".seat-review[open]")
        expect(own).to_be_visible(timeout=120_000)
        review = server.api(visitor, f"hands/{hand_id}/review/")
        if (at := review["seats"][seat]["turning_point"]) is not None:
            break
        visitor = server.site.player()
    remarks = {each["at"]: each for each in review["remarks"] if each["seat"] == seat and each["cost"]}

    expect(own.locator("summary").first).to_contain_text("Accuracy")
    expect(own.locator("summary .seal")).to_have_text("Has a turning point")
    expect(own.locator(".turning-point .choice").first).to_contain_text(f"Move {at + 1} · As played")
    expect(own.locator(".chances .drop")).to_have_count(len(remarks))
    expect(own.locator(".turning-point .reason")).not_to_be_empty()
    assert cards_in(own.locator(".turning-point .choice").last) == sorted(remarks[at]["best"]["cards"])
    own.locator(".turning-point a").click()
    expect(page.locator("#move .count")).to_contain_text(f"{at + 1} /")
    expect(page.locator("#move .advice")).to_contain_text(own.locator(".turning-point .reason").inner_text())
    page.locator("#previous").click()
    expect(page.locator(".open-hand.in-turn")).to_contain_text(visitor.name)
    expect(page.locator(".open-hand.in-turn .last")).to_have_text("Next to move")


def change_entropy(hand_id):
    hand = Hand.objects.get(id=hand_id)
    hand.proof["entropy"][0] = "another"
    hand.save()


def test_a_deal_that_does_not_follow_from_its_seed_is_called_out(server, new_page, played):
    _, hand = played("bazhang")
    server.site.call(change_entropy, hand["id"])
    page = new_page(server)

    page.goto(f"/hands/{hand['id']}/")

    expect(page.locator("#fairness")).to_have_attribute("data-verdict", "unfair")


def test_a_game_that_draws_no_replays_gets_plain_ones(server, new_page, played):
    _, hand = played("bazhang")
    page = new_page(server)
    page.route("**/bazhang/table.js", lambda route: route.fulfill(content_type="text/javascript", body=""))

    page.goto(f"/hands/{hand['id']}/#1")

    expect(page.locator("#move")).to_contain_text("arrange")
    assert cards_in(page.locator("#position")) == dealt(hand)


def hand_with_stand_ins(names):
    """The first escapes, and the clock plays for the second."""
    escaper, late = (Player.objects.get(username=name) for name in names)
    table = playing.room_table([escaper, late], "bazhang-novice")
    state = playing.deal(table)
    playing.leave(table, escaper)
    seat = state.seat_of(late.pk)
    action = state.game.on_timeout(state.hand.position, seat, Chance("late", []))
    control.change(table, partial(commands.play, seat=seat, action=action, by="clock"))
    return playing.play_out(table).hand.id


def test_the_review_marks_an_escape_and_the_clocks_move_and_judges_neither(server, new_page):
    escaper, late = server.site.players(2)
    hand_id = server.site.call(hand_with_stand_ins, [escaper.name, late.name])
    page = new_page(server, late)

    page.goto(f"/hands/{hand_id}/")

    for player, mark in (escaper, "Escaped"), (late, "Played by the clock"):
        section = page.locator(".seat-review", has_text=player.name)
        expect(section.locator("summary .badge")).to_have_text([mark])
        expect(section.locator(".luck")).to_have_count(0)
    page.locator(".seat-review[open] a").click()
    expect(page.locator("#move .stand-in")).to_have_text("Played by the clock")
    expect(page.locator("#move .advice")).to_have_count(0)
