"""The cards drawn on the rule pages are what their captions say, by the engines' own judgement."""

import re

import pytest
from django.urls import reverse

from games import bazhang, shisanshui
from games.lanes.house_rules import HouseRules
from games.sankouyi.combinations import Kind, classify
from tests.support.plugins import BUILT_IN

pytestmark = pytest.mark.django_db
LANE_GAMES = pytest.mark.parametrize("game", [bazhang.GAME, shisanshui.GAME], ids=lambda game: game.slug)


def page(client, slug):
    return client.get(reverse("rules", args=[slug]), headers={"Accept-Language": "en"}).text


def rows(markup):
    return tuple(tuple(cards.split()) for cards in re.findall('data-cards="(.*?)"', markup))


def patterns(markup):
    return re.findall('<div data-kind="(.*?)">(.*?)</div>', markup, re.DOTALL)


def test_every_combination_is_shown(client):
    shown = patterns(page(client, "sankouyi"))
    assert [kind for kind, _ in shown] == list(Kind)
    for kind, markup in shown:
        assert {classify(cards).kind for cards in rows(markup)} == {kind}


@LANE_GAMES
def test_lane_types_are_shown_from_the_highest_down(client, game):
    shown = [
        (kind, rows(markup)) for kind, markup in patterns(page(client, game.slug)) if "badge" not in markup
    ]
    lanes = [(kind, game.rules.lane(cards)) for kind, examples in shown for cards in examples]
    assert len(shown) >= 5
    assert all(lane.kind == kind for kind, lane in lanes)
    assert lanes == sorted(lanes, key=lambda each: each[1].order, reverse=True)


@LANE_GAMES
def test_specials_are_shown_with_their_values(client, game):
    shown = [(kind, markup) for kind, markup in patterns(page(client, game.slug)) if "badge" in markup]
    assert len(shown) >= 5
    for kind, markup in shown:
        special = game.rules.show(game.rules.split(sum(rows(markup), ())), declare=True).special
        printed = [int(value) for value in re.findall(r"\d+", re.search('"badge">(.*?)<', markup)[1])]
        assert special.kind == kind
        assert printed[0] <= special.value <= printed[-1]


@LANE_GAMES
def test_the_example_of_a_foul_is_the_only_one(client, game):
    figures = re.findall("<figure.*?</figure>", page(client, game.slug), re.DOTALL)
    arrangements = [figure for figure in figures if len(rows(figure)) == 3]
    assert [(game.rules.fouls(rows(each)), "A foul" in each) for each in arrangements] == [
        (False, False),
        (True, True),
    ]


def test_the_house_rules_lanes_are_what_they_are_called(client):
    rules = shisanshui.GAME.rules.under(HouseRules(five_of_a_kind=True))
    shown = re.findall('<div data-house-kind="(.*?)">(.*?)</div>', page(client, "shisanshui"), re.DOTALL)
    assert [kind for kind, _ in shown] == ["five", "flush"]
    for kind, markup in shown:
        higher, lower = map(rules.lane, rows(markup))
        assert (higher.kind, lower.kind, higher.strength > lower.strength) == (kind, kind, True)


def test_a_page_lists_the_options_that_its_game_declares(client):
    assert "<b>No shooting (the default)</b> · Pays double · Pays one more" in page(client, "shisanshui")
    assert "<b>Off (the default)</b> · On" in page(client, "sankouyi")
    assert "What a table may choose" not in page(client, "bazhang")


@pytest.mark.parametrize("slug", BUILT_IN)
def test_rulings_are_stamped(client, slug):
    assert page(client, slug).count(">Our ruling<") >= 8
