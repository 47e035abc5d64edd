import pytest
from msgspec.structs import replace

from games.sankouyi import GAME
from games.sankouyi.bot.bidding import expected_points, values
from tests.games.sankouyi.bot.positions import before_bidding, position

GOOD = "33 4444 55 66 77 8888 99 T J Q K A 22"


@pytest.mark.parametrize("bids", [(3, None, None, None), (2, 0, 0, 0)])
@pytest.mark.parametrize("ending", ["banker_out", "defender_out"])
def test_the_points_expected_of_a_certainty_are_those_that_the_rules_give(bids, ending):
    state = replace(position("3", "4", "5", "6", bids=bids), ending=ending)
    won = ending == "banker_out"
    banker = expected_points(won, state.tier, banker=True, outright=state.outright)
    defender = expected_points(not won, state.tier, banker=False, outright=state.outright)
    assert (banker, defender) == pytest.approx(GAME.outcome(state).points[:2])


def test_the_top_bid_is_worth_more_once_the_others_have_spoken_and_have_one_bomb_each():
    assert values(before_bidding(GOOD, (0, 0, 0)))[3] > values(before_bidding(GOOD, (0,)))[3]


def test_a_bid_is_worth_more_when_the_others_will_lose_their_jokers():
    view = before_bidding(GOOD, (0, 0, 0))
    assert values(replace(view, void_jokers=True))[3] > values(view)[3]


def test_a_bid_is_worth_less_against_seats_that_have_bid():
    assert values(before_bidding(GOOD, (1, 2, 0)))[3] < values(before_bidding(GOOD, (0, 0, 0)))[3]
