import numpy as np
import pytest

from games.sankouyi.bot.moves import count_ranks
from games.sankouyi.bot.observation import NO_LIMIT
from games.sankouyi.bot.split import split
from tests.games.sankouyi.bot.positions import position


@pytest.mark.parametrize(
    ("hand", "bombs_allowed", "plays", "bombs"),
    [
        ("3456789", NO_LIMIT, 1, []),
        ("33 44 55 9 TTT KK", NO_LIMIT, 3, []),
        ("345678 9 TT JJ QQ", NO_LIMIT, 2, []),
        ("JQKA2", NO_LIMIT, 5, []),
        ("34 55555 67", NO_LIMIT, 1, [4]),
        ("44444 KKKK", NO_LIMIT, 0, [5, 4]),
        ("44444 KKKK", 1, 2, [5]),
        ("44444 KKKK", 0, 3, []),
    ],
)
def test_a_hand_splits_into_few_plays_and_the_bombs_that_it_may_use(hand, bombs_allowed, plays, bombs):
    parts = split(count_ranks(position(hand).hands[0])[None], np.array([bombs_allowed]))
    assert (parts.plays()[0], parts.bombs[parts.bombs > 0].tolist()) == (plays, bombs)
