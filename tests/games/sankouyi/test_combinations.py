from itertools import pairwise, permutations, product
from random import Random

import pytest

from games.sankouyi.combinations import Kind, classify

RUN_RANKS = "3456789TJQKA"
PLAIN_RANKS = RUN_RANKS + "2"
RANKS = PLAIN_RANKS + "LB"


def made_by(ranks):
    return classify(tuple(rank + ("J" if rank in "LB" else "SHCD"[at % 4]) for at, rank in enumerate(ranks)))


def runs(width, lengths):
    return [RUN_RANKS[at : at + length] * width for length in lengths for at in range(13 - length)]


# Every play, listed from the rules' table and not from the engine.
PLAYS = {
    Kind.SINGLE: list(RANKS),
    Kind.PAIR: [rank * 2 for rank in RANKS],
    Kind.TRIPLE: [rank * 3 for rank in PLAIN_RANKS],
    Kind.FULL_HOUSE: [three * 3 + two * 2 for three, two in product(PLAIN_RANKS, RANKS) if three != two],
    Kind.STRAIGHT: runs(1, range(5, 13)),
    Kind.PAIR_RUN: runs(2, range(3, 13)),
    Kind.TRIPLE_RUN: runs(3, range(3, 13)),
    Kind.BUTTERFLY: [threes + twos for threes, twos in product(runs(3, [3]), runs(2, [3]))],
    Kind.BOMB: [rank * size for size in range(4, 9) for rank in PLAIN_RANKS],
    Kind.JOKER_BOMB: ["LLBB"],
}
KINDS = {"".join(sorted(ranks)): kind for kind, plays in PLAYS.items() for ranks in plays}


@pytest.mark.parametrize("kind", Kind)
def test_every_play_is_recognised(kind):
    assert {made_by(ranks).kind for ranks in PLAYS[kind]} == {kind}


def test_nothing_near_a_play_is_one_unless_it_is_listed():
    random = Random(1)
    for play in KINDS:
        for _ in range(15):
            ranks = random.sample(play, max(0, len(play) - random.randrange(3)))
            ranks += random.choice(RANKS) * random.randrange(3)
            if all(ranks.count(rank) <= (2 if rank in "LB" else 8) for rank in ranks):
                assert getattr(made_by(ranks), "kind", None) == KINDS.get("".join(sorted(ranks))), ranks


def test_the_jokers_are_the_joker_bomb_in_any_order():
    assert {classify(cards).kind for cards in permutations(["BJ", "LJ", "LJ", "BJ"])} == {Kind.JOKER_BOMB}


def test_a_straight_may_be_all_of_one_suit():
    assert classify(("3S", "4S", "5S", "6S", "7S")) == classify(("3S", "4H", "5C", "6D", "7S"))


def test_a_butterfly_goes_by_its_triples_even_when_its_pairs_share_their_ranks():
    for threes in runs(3, [3]):
        assert len({made_by(threes + twos) for twos in runs(2, [3])}) == 1
    assert made_by("444555666334455").beats(made_by("333444555445566"))


@pytest.mark.parametrize(
    "rising",
    [
        PLAYS[Kind.SINGLE],
        PLAYS[Kind.PAIR],
        PLAYS[Kind.TRIPLE],
        ["333BB", "44433", "AAA22", "22233"],
        runs(1, [5]),
        runs(2, [4]),
        runs(3, [3]),
        PLAYS[Kind.BOMB] + PLAYS[Kind.JOKER_BOMB],
    ],
)
def test_each_play_beats_the_one_before_and_not_itself(rising):
    for low, high in pairwise(map(made_by, rising)):
        assert high.beats(low)
        assert not low.beats(high)
        assert not high.beats(high)


def test_only_a_bomb_beats_a_play_of_another_kind_or_size():
    lowest_bomb = made_by("3333")
    plain = [made for ranks in KINDS if not (made := made_by(ranks)).is_bomb]
    assert all(lowest_bomb.beats(made) and not made.beats(lowest_bomb) for made in plain)
    for ours, theirs in product(set(plain), repeat=2):
        assert not ours.beats(theirs) or (ours.kind, ours.size) == (theirs.kind, theirs.size)
