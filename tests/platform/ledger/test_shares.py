import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chaguan.ledger.shares import coins_for


@pytest.mark.parametrize(
    ("points", "limits", "coins"),
    [
        pytest.param([9, -3, -3, -3], [90, 30, 30, None], [90, -30, -30, -30], id="everyone can just pay"),
        pytest.param([-9, 3, 3, 3], [60, 999, 999, 999], [-60, 20, 20, 20], id="a poor loser"),
        pytest.param([9, -3, -3, -3], [15, 999, 999, 999], [15, -5, -5, -5], id="a poor winner"),
        pytest.param([9, -3, -3, -3], [0, 999, 999, 999], [0, 0, 0, 0], id="no free roll"),
        pytest.param(
            [9, -3, -3, -3], [999, 10, 999, None], [70, -10, -30, -30], id="one poor loser of three"
        ),
        pytest.param([-9, 6, 3], [10, 999, 999], [-10, 7, 3], id="the odd coin goes to the larger remainder"),
        pytest.param([-9, 6, 3], [40, 20, 999], [-40, 16, 24], id="both sides are limited"),
        pytest.param([-18, 6], [999, 999], [-180, 60], id="the house takes a forfeit"),
        pytest.param([-18, 6], [90, 999], [-90, 30], id="a forfeit is scaled like winnings"),
        pytest.param([0, 0], [5, 5], [0, 0], id="a tie"),
    ],
)
def test_points_become_coins(points, limits, coins):
    assert coins_for(points, limits, rate=10) == coins


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.tuples(st.integers(-5000, 5000), st.none() | st.integers(0, 10**6)), min_size=2, max_size=6),
    st.integers(0, 1000),
)
def test_no_seat_moves_further_than_its_points_or_its_limit(seats, rate):
    points, limits = zip(*seats, strict=True)
    coins = coins_for(points, limits, rate)
    for won, due, limit in zip([*coins, -sum(coins)], [*points, -sum(points)], [*limits, None], strict=True):
        assert min(0, due * rate) <= won <= max(0, due * rate)
        assert limit is None or abs(won) <= limit
