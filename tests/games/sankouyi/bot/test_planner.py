import pytest

from games.sankouyi import GAME
from games.sankouyi.bot.moves import count_ranks
from games.sankouyi.bot.planner import fewest_plays
from tests.games.sankouyi.bot.positions import own_view, position, wander, written

planner = GAME.advisor.baselines()["planner"]


@pytest.mark.parametrize(
    ("hand", "plays"),
    [("3 4 5 6 7", 1), ("3 4 55 66 77 8 9", 2), ("33 44 55 9", 2), ("J Q K A 2", 5)],
)
def test_a_plan_holds_every_card_in_the_fewest_plays(hand, plays):
    cards = position(hand).hands[0]
    plan = fewest_plays(tuple(count_ranks(cards).tolist()))
    assert len(plan) == plays
    assert sum(play.width * play.length for play in plan) == len(cards)


def test_it_leads_no_single_to_a_banker_who_has_one_card():
    assert written(planner(own_view(position("Q", "5 88 J", "6 TT K", "3 44 99", turn=3)))) in ("44", "99")


def test_it_spends_its_bomb_to_win():
    state = position("5 6", "33 KKKK", "4 8 9", "7 T J", turn=1, to_beat="B", bids=(1, 0, 0, 0))
    assert written(planner(own_view(state))) == "KKKK"


def test_the_rules_accept_its_every_move():
    for state in wander(1):
        assert GAME.act(state, state.turn, planner(own_view(state))) != state
