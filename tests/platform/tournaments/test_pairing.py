from collections import Counter
from itertools import combinations

import pytest

from chaguan.tournaments.pairing import seats_for_newcomers, tables_for_round


def field(entrants, seats):
    given = seats_for_newcomers([], entrants, seats)
    return [[who for who in range(entrants) if given[who] == seat] for seat in range(seats)]


def meetings(tables):
    return [pair for table in tables for pair in combinations([who for who in table if who is not None], 2)]


@pytest.mark.parametrize("seats", [2, 4, 6, 8])
def test_everyone_sits_once_in_their_own_seat_and_has_a_rival(seats):
    for entrants in range(2, 40):
        by_seat = field(entrants, seats)
        sizes = [len(each) for each in by_seat if each]
        assert min(sizes) >= max(2, max(sizes) - 1)
        for round_number in range(1, 5):
            tables = tables_for_round(by_seat, round_number)
            for seat, own in enumerate(by_seat):
                assert sorted(table[seat] for table in tables if table[seat] is not None) == own


@pytest.mark.parametrize(("entrants", "seats"), [(4, 2), (4, 4), (8, 4), (9, 4), (12, 6), (16, 4)])
def test_everyone_has_other_opponents_in_the_second_round(entrants, seats):
    first, second = (tables_for_round(field(entrants, seats), number) for number in (1, 2))

    assert not [table for table in second if table in first and meetings([table])]


def test_in_a_large_field_no_two_meet_twice():
    by_seat = field(200, 4)

    met = Counter(pair for number in range(1, 17) for pair in meetings(tables_for_round(by_seat, number)))

    assert max(met.values()) == 1


def test_a_latecomer_is_never_alone_in_a_seat():
    assert seats_for_newcomers([0, 0, 0], 1, 4) == [0]
    assert seats_for_newcomers([0, 0, 0], 2, 4) == [1, 1]
    assert seats_for_newcomers([0], 1, 4) == [0]
    assert seats_for_newcomers([], 1, 4) == [0]
