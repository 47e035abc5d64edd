from functools import cache

import numpy as np

from games.lanes.arranger.arrangements import Arrangements, undominated
from games.lanes.hands import is_foul
from tests.games.lanes.arranger.setups import EIGHT, WILD
from tests.games.lanes.notation import cards


def unordered(lanes):
    return tuple(map(frozenset, lanes))


def test_the_arrangements_are_exactly_those_that_do_not_foul():
    for hand in EIGHT.hands(10):
        every = Arrangements(hand, EIGHT.rules.sizes, EIGHT.table)
        found = [unordered(every.lanes(column)) for column in range(every.grades.shape[1])]
        sound = {unordered(lanes) for lanes in EIGHT.every_arrangement(hand) if not EIGHT.rules.fouls(lanes)}
        assert (set(found), len(found)) == (sound, len(sound))


def test_thirteen_cards_with_jokers_have_as_many_as_the_rules_allow():
    hand, lane = cards("BJ LJ 9S 9H 9D 9C 3S 3H 3D 4S 5S KD AC"), cache(WILD.rules.lane)
    fouls = [is_foul(*map(lane, lanes)) for lanes in WILD.every_arrangement(hand)]
    assert len(fouls) == 72_072
    assert Arrangements(hand, WILD.rules.sizes, WILD.table).grades.shape[1] == fouls.count(False)


def test_pruning_keeps_what_is_better_somewhere_by_more_than_the_slack():
    merits = np.array([(5, 5, 5), (5, 4, 5), (6, 1, 1), (1, 9, 1), (5, 5, 5)]).T
    assert list(undominated(merits.sum(axis=0), merits)) == [0, 3, 2]
    assert list(undominated(merits.sum(axis=0), merits, slack=1)) == [0, 3]
