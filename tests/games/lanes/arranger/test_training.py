import numpy as np

from games.lanes.arranger.opponents import Sample
from games.lanes.arranger.training import deal_hands, first_round, next_round
from tests.games.lanes.arranger.setups import EIGHT


def two_rounds(seed):
    rules, table = EIGHT.rules, EIGHT.table
    first = first_round(rules, table, deal_hands(rules, EIGHT.deck, seed, 200), suit_orders=24)
    return first, next_round(rules, table, deal_hands(rules, EIGHT.deck, seed, 200), first)


def test_the_same_seed_makes_the_same_file(tmp_path):
    for name in "ab":
        two_rounds("seed")[1].save(tmp_path / f"{name}.npz")
    assert (tmp_path / "a.npz").read_bytes() == (tmp_path / "b.npz").read_bytes()
    assert not np.array_equal(Sample.load(tmp_path / "a.npz").cards, two_rounds("another")[1].cards)


def test_self_play_learns_to_put_more_pairs_in_the_head():
    plain, learned = (np.sum(sample.cards[0] // 4 == sample.cards[1] // 4) for sample in two_rounds("seed"))
    assert learned > plain
