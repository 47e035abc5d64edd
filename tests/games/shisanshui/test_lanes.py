from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise
from math import comb, prod
from random import Random

import pytest
import treys

from games.cards import JOKERS, PLAIN_DECK, RANKS, SUITS
from games.shisanshui.lanes import evaluate
from tests.games.lanes.notation import cards


def five_card_classes():
    """One hand, in random suits, for each choice of ranks as a flush and not; and how many it stands for."""
    random = Random(5)
    for ranks in map(Counter, combinations_with_replacement(RANKS, 5)):
        ways = prod(comb(4, count) for count in ranks.values())
        if len(ranks) == 5:
            suit, other = random.sample(SUITS, 2)
            yield tuple(rank + suit for rank in ranks), 4
            suits = random.sample([suit, other, *random.choices(SUITS, k=3)], 5)
            yield tuple(map(str.__add__, ranks, suits)), ways - 4
        elif ways:
            yield tuple(rank + suit for rank in ranks for suit in random.sample(SUITS, ranks[rank])), ways


def test_the_five_card_lanes_have_their_published_counts():
    counts = Counter()
    for hand, ways in five_card_classes():
        counts[evaluate(hand).kind] += ways
    assert counts == {
        "straight_flush": 40,
        "four": 624,
        "full_house": 3_744,
        "flush": 5_108,
        "straight": 10_200,
        "three": 54_912,
        "two_pairs": 123_552,
        "pair": 1_098_240,
        "high_cards": 1_302_540,
    }


def test_the_order_agrees_with_treys_but_for_the_low_ace_and_the_odd_cards_of_threes_and_fours():
    oracle = treys.Evaluator()

    def poker_strength(hand):
        return -oracle.evaluate([], [treys.Card.new(card[0] + card[1].lower()) for card in hand])

    def commonest_rank(hand):
        return Counter(card[0] for card in hand).most_common(1)[0][0]

    hands = [hand for hand, _ in five_card_classes() if {card[0] for card in hand} != set("A2345")]
    assert len(set(map(poker_strength, hands))) == 7462 - 2
    for weaker, stronger in pairwise(sorted(hands, key=poker_strength)):
        low, high = evaluate(weaker), evaluate(stronger)
        if low.kind == high.kind in ("three", "four") and commonest_rank(weaker) == commonest_rank(stronger):
            assert low.strength == high.strength
        else:
            assert low.order < high.order, (weaker, stronger)


@pytest.mark.parametrize(
    "rising",
    [
        ["2S 3H 4S 5S 6S", "9S TH JS QS KS", "AD 2S 3S 4S 5S", "AS 2D 3D 4D 5D", "TS JS QS KS AD"],
        ["2S 3S 4S 5S 6S", "9S TS JS QS KS", "AD 2D 3D 4D 5D", "AC 2C 3C 4C 5C", "TD JD QD KD AD"],
        ["2D 3D 4D 5D 7D", "2C 3C 4C 5C 7C", "2H 3H 4H 5H 7H", "2S 3S 4S 5S 7S", "2D 3D 4D 6D 7D"],
        ["9D 9H 4S 4H 2S", "9S 9C 4D 4C 2D", "9D 9C 4D 4C 3D", "9D 9C 5D 5C 2D"],
        ["9D 9H KS", "9S 9C KD", "9D 9C AD", "2S 2H 2D"],
        ["AS AH AD KS KH", "2S 2H 2D LJ 3S", "AS AH AD BJ KS", "2S 2H 2D 2C 3S", "2D 3D 4D 6D LJ"],
        ["TS JS QS KS LJ", "2D 3D 4D 5D 6D"],
    ],
)
def test_lanes_rise_by_type_then_ranks_then_suit(rising):
    for low, high in pairwise(rising):
        assert evaluate(cards(low)).strength < evaluate(cards(high)).strength, (low, high)


@pytest.mark.parametrize(
    ("text", "kind", "stand_ins"),
    [
        ("KD 9S LJ", "pair", "KS"),
        ("4D LJ BJ", "three", "4S 4H"),
        ("2S 3S 4S", "high_cards", ""),
        ("9S 9H 4D 4C LJ", "full_house", "9C"),
        ("AH KH 9H 4H BJ", "flush", "QH"),
        ("2D 3S 4H 5C LJ", "straight", "AS"),
        ("JD QS KH AC LJ", "straight", "TS"),
        ("9S 9H 4D LJ BJ", "four", "9C 9D"),
    ],
)
def test_a_joker_stands_for_the_best_card(text, kind, stand_ins):
    lane = evaluate(cards(text))
    assert (lane.kind, lane.stand_ins) == (kind, cards(stand_ins))


@pytest.mark.parametrize(("jokers", "samples"), [(1, 300), (2, 25)])
def test_no_other_card_would_serve_a_joker_better(jokers, samples):
    random = Random(jokers)
    low_cards, spades = PLAIN_DECK[:20] + PLAIN_DECK[-4:], [rank + "S" for rank in RANKS]
    for _ in range(samples):
        source = random.choice([PLAIN_DECK, low_cards, spades])
        naturals = tuple(random.sample(source, random.choice([3, 5, 5]) - jokers))
        lane = evaluate(naturals + JOKERS[:jokers])
        free = [card for card in PLAIN_DECK if card not in naturals]
        best = max(
            (evaluate(naturals + extra) for extra in combinations(free, jokers)), key=lambda x: x.strength
        )
        assert (lane.kind, evaluate(naturals + lane.stand_ins).strength) == (best.kind, best.strength)
