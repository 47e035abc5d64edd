from collections import Counter
from itertools import combinations, pairwise

import pytest

from games.bazhang import GAME
from games.cards import PLAIN_DECK
from tests.games.lanes.notation import cards, lanes

RULES = GAME.rules


def test_the_three_card_lanes_have_their_published_counts():
    kinds = {lane: RULES.lane(lane).kind for lane in combinations(PLAIN_DECK, 3)}
    expected = {"straight_flush": 48, "three": 52, "straight": 720, "pair": 3744, "high_cards": 17536}
    assert Counter(kinds.values()) == expected
    suited = [kind for lane, kind in kinds.items() if len({card[1] for card in lane}) == 1]
    assert Counter(suited) == {"straight_flush": 48, "high_cards": 1096}


def test_lanes_rise_by_type_then_ranks_then_suit():
    rising = [
        *("5S 3S 2S", "KD AD 2D", "AS KS JS"),
        *("2S 2H 3S", "2D 2H 4S", "2S 2C 4D", "3D 3C 2D", "AS AH KS"),
        *("2S 3S 4D", "2D 3D 4C", "JS QH KS", "2S 3S AD", "2D 3D AS", "QS KS AD"),
        *("2S 2H 2D", "AS AH AD"),
        *("2D 3D 4D", "2C 3C 4C", "JS QS KS", "AD 2D 3D", "QD KD AD"),
    ]
    for low, high in pairwise(rising):
        assert RULES.lane(cards(low)).strength < RULES.lane(cards(high)).strength, (low, high)


def test_a_head_pair_is_worth_its_rank():
    assert [RULES.value(RULES.lane((rank + "S", rank + "H")), 0) for rank in "29TJQKA"] == [
        2,
        9,
        *range(10, 15),
    ]


@pytest.mark.parametrize(
    ("text", "foul"),
    [
        ("9S 9H / 9D 9C 2S / JS JH 3D", False),  # equal, though the head has the better suits
        ("AS KS / AD KD 2C / AC KC 2D", False),
        ("AS KS / AD QD JC / 3S 3H 4D", True),
        ("2S 3H / 4S 5S 6H / 4D 5D 6C", False),
        ("2S 3H / AS 2H 3D / JS QH KD", True),
    ],
)
def test_suits_play_no_part_in_a_foul_and_equal_lanes_are_none(text, foul):
    assert RULES.fouls(lanes(text)) == foul


def test_the_eight_card_runs_rise_in_order_and_value():
    runs = ["23456789", "3456789T", "456789TJ", "56789TJQ", "6789TJQK", "A2345678", "789TJQKA"]
    specials = [RULES.card_special((run[0] + "H", *(rank + "S" for rank in run[1:]))) for run in runs]
    assert [special.value for special in specials] == [9, 10, 11, 12, 13, 14, 14]
    assert all(low.order < high.order for low, high in pairwise(specials))
    assert RULES.card_special(cards("KH AS 2S 3S 4S 5S 6S 7S")) is None


def test_the_specials_rise_in_the_tables_order():
    rising = [
        ("2S 3H / 5S 6H 7S / 9S TH JS", "three_runs", 3),
        ("2S 2H / 5S 5H 7S / 7H JH JS", "four_pairs", 8),
        ("2S 3H / 5S 5H 7S / 5D 5C JS", "bomb", 8),
        ("2S 3H / 4S 5H 6S / 7S 8H 9S", "long_run", 9),
        ("2S 3S / 5S 6S 7S / 9S TS JS", "three_straight_flushes", 30),
        ("2S 2H / 2D 2C 3S / 3H 3D 3C", "two_bombs", 50),
        ("2S 3S / 4S 5S 6S / 7S 8S 9S", "dragon", 60),
    ]
    specials = [RULES.show(lanes(text), declare=True).special for text, _, _ in rising]
    assert [(special.kind, special.value) for special in specials] == [row[1:] for row in rising]
    assert all(low.order < high.order for low, high in pairwise(specials))


@pytest.mark.parametrize(("head", "is_run"), [("AS 2H", True), ("KS AH", True), ("KS 2H", False)])
def test_a_head_is_a_run_with_the_ace_at_either_end(head, is_run):
    assert RULES.can_declare(lanes(f"{head} / 5S 6H 7S / 9S TH JS")) == is_run
