import hashlib
import hmac
from collections import Counter
from itertools import permutations
from math import sqrt

import pytest

from games import registry
from games.cards import FULL_DECK
from games.shuffle import Chance, commitment, new_seed


def surprise(counts, cells):
    """Pearson's chi-squared against a flat distribution, in standard deviations (Wilson-Hilferty)."""
    expected, freedom = counts.total() / len(cells), len(cells) - 1
    chi_squared = sum((counts[cell] - expected) ** 2 / expected for cell in cells)
    return ((chi_squared / freedom) ** (1 / 3) - 1 + 2 / (9 * freedom)) / sqrt(2 / (9 * freedom))


def surprise_of_orders(shuffle):
    orders = Counter(shuffle(Chance("orders", [str(deal)]), "abcd") for deal in range(12_000))
    return surprise(orders, list(permutations("abcd")))


def test_every_order_is_as_likely():
    assert abs(surprise_of_orders(Chance.shuffled)) < 3


def test_the_same_test_finds_the_classic_biased_shuffle():
    def swap_with_any(chance, items):
        order = list(items)
        for place in range(len(order)):
            other = chance.below(len(order))
            order[place], order[other] = order[other], order[place]
        return tuple(order)

    assert surprise_of_orders(swap_with_any) > 6


def test_every_card_is_as_likely_in_every_place():
    decks = (Chance(f"places {deal}").shuffled(FULL_DECK) for deal in range(4000))
    places = Counter(place for deck in decks for place in enumerate(deck))
    assert abs(surprise(places, [(place, card) for place in range(54) for card in FULL_DECK])) < 3


def test_every_seat_is_as_likely_to_bid_first():
    game = registry.installed()["sankouyi"]
    deals = (game.deal(4, game.options_type(), Chance("bidders", redeals=deal)) for deal in range(1000))
    assert abs(surprise(Counter(deal.first_bidder for deal in deals), range(4))) < 3


def test_a_bound_that_does_not_divide_the_words_favours_no_number():
    # Taking remainders alone would make the lowest third twice as likely.
    chance, third = Chance("thirds"), 2**30
    assert abs(surprise(Counter(chance.below(3 * third) // third for _ in range(3000)), range(3))) < 3


def test_the_stream_is_the_documented_one():
    blocks = b"".join(hmac.digest(b"seed", f"a,,b:2:{block}".encode(), "sha256") for block in range(2))
    chance = Chance("seed", ["a", "", "b"], redeals=2)
    assert b"".join(chance.below(2**32).to_bytes(4, "big") for _ in range(16)) == blocks


@pytest.mark.parametrize("other", [("Seed", ["a", "b"], 0), ("seed", ["b", "a"], 0), ("seed", ["a", "b"], 1)])
def test_the_seed_the_entropy_and_the_redeals_each_change_the_deal(other):
    assert Chance(*other).shuffled(FULL_DECK) != Chance("seed", ["a", "b"], 0).shuffled(FULL_DECK)


def test_a_seed_is_256_new_bits_and_its_commitment_is_its_hash():
    seed = new_seed()
    assert len(bytes.fromhex(seed)) == 32
    assert seed != new_seed()
    assert commitment(seed) == hashlib.sha256(seed.encode()).hexdigest()
