"""The lane games' scripts against the engine: the ways to make each type of lane, and the larger decks."""

import random
from itertools import combinations

import pytest

from games import registry
from games.cards import JOKERS
from games.lanes.ranks import in_order
from games.shuffle import Chance

FIND = """async ([game, hands, five]) => {
    const { findWays } = await import("/static/lanes/ways.js");
    const { PATTERNS } = await import(`/static/${game}/patterns.js`);
    const patterns = PATTERNS.filter(({ needs }) => five || !needs);
    return hands.map((hand) => Object.fromEntries([...findWays(hand, patterns)].map(
        ([kind, ways]) => [kind, ways.map((way) => way.map((place) => hand[place]))])));
}"""
DEAL = """async ([seats, options, proof]) => {
    const { Chance } = await import("/static/chaguan/fairness.js");
    const { deal } = await import("/static/shisanshui/deal.js");
    return deal(seats, options, new Chance(proof)).hands;
}"""


@pytest.fixture
def page(server, new_page):
    page = new_page(server)
    page.goto("/games/bazhang/calculator/")
    return page


def alike(cards):
    return tuple(sorted("BJ" if card in JOKERS else card for card in cards))


@pytest.mark.parametrize(
    ("game", "seats", "kinds"),
    [
        ("bazhang", 6, ["straight", "three", "straight_flush"]),
        ("shisanshui", 4, ["straight", "flush", "full_house", "straight_flush"]),
        ("shisanshui", 8, ["straight", "flush", "full_house", "straight_flush", "five"]),
    ],
)
def test_the_ways_to_fill_a_lane_are_just_those_that_the_engine_names(page, game, seats, kinds):
    engine, chance = registry.installed()[game], random.Random(seats)
    options = engine.read_options({})
    deals = [engine.deal(seats, options, Chance(f"{seed:064x}", [""] * seats)) for seed in range(12)]
    rules = engine.rules.under(engine.house_rules(seats, options))
    hands = [deal.hands[0] for deal in deals]
    if game == "shisanshui":
        hands = [(*JOKERS[:jokers], *sorted(hand)[: 13 - jokers]) for hand in hands for jokers in (0, 1, 2)]
        hands = [hand for hand in hands if sum(card in JOKERS for card in hand) <= 2]
    else:
        hands = [hand for deal in deals for hand in deal.hands]
    hands = [in_order(hand) for hand in chance.sample(hands, 24)]

    seen = set()
    for hand, found in zip(hands, page.evaluate(FIND, [game, hands, seats > 4]), strict=True):
        lanes = {alike(cards): rules.lane(cards).kind for cards in combinations(hand, rules.sizes[2])}
        for kind in kinds:
            assert sorted(map(alike, found.get(kind, []))) == sorted(c for c in lanes if lanes[c] == kind)
        seen |= set(found)
    assert seen >= set(kinds)


def test_other_ranks_come_before_other_suits_and_jokers_are_spared(page):
    hands = ["BJ AS AH AD 9S 9H 4C", "AS KH QS JD TS 9C 5H 4H 3D 2S", "LJ BJ KS KS 7D"]
    sets, runs, twins = page.evaluate(FIND, ["shisanshui", [hand.split() for hand in hands], False])

    def written(ways):
        return [" ".join(way) for way in ways]

    assert written(sets["pair"])[:6] == ["AS AH", "9S 9H", "BJ AS", "BJ 9S", "BJ 4C", "AS AD"]
    assert written(sets["two_pairs"]) == ["AS AH 9S 9H", "AS AD 9S 9H", "AH AD 9S 9H"]
    assert written(sets["four"]) == ["BJ AS AH AD"]
    assert written(runs["straight"]) == ["AS KH QS JD TS", "AS 5H 4H 3D 2S", "KH QS JD TS 9C"]
    assert written(twins["three"]) == ["LJ KS KS", "LJ BJ KS", "LJ BJ 7D"]


def test_the_browser_deals_as_the_engine_does_at_every_size_of_table(page):
    engine = registry.installed()["shisanshui"]
    for seats in engine.seats:
        for options in ({"jokers": True}, {"jokers": False}):
            proof = {"seed": "7" * 64, "entropy": ["mine"] * seats, "redeals": 0}
            dealt = engine.deal(seats, engine.read_options(options), Chance(**proof))
            assert page.evaluate(DEAL, [seats, options, proof]) == [list(hand) for hand in dealt.hands]
