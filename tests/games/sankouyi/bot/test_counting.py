from msgspec.structs import replace

from games.sankouyi.bot.counting import threats
from games.sankouyi.bot.observation import Observation
from games.sankouyi.combinations import RANK_ORDER
from tests.games.sankouyi.bot.positions import own_view, position

KING, NINE = RANK_ORDER.index("K"), RANK_ORDER.index("9")
SINGLE, PAIR = 0, 1


def danger(state):
    return threats(Observation.of(own_view(state)))[0]


def test_a_set_stands_once_every_higher_one_has_been_played():
    unanswered = danger(position("99 K", "3 Q", "4 Q", "5 A")).unanswered
    assert (unanswered[:, KING, PAIR] == 1).all()
    assert (unanswered[:, KING, SINGLE] < 1).all()
    assert (unanswered[:, NINE, PAIR] < 1).all()


def test_the_banker_is_known_to_hold_the_bottom_cards_that_it_has_not_played():
    state = position("3 A", "K 4", "5 6", "7 8", turn=1)
    state = replace(state, bottom=state.hands[0][1:], played=((), state.played[0], (), ()))
    assert danger(state).unanswered[:, KING, SINGLE].tolist() == [1, 1, 0]


def test_a_seat_threatens_no_bomb_with_too_few_cards_or_once_its_one_is_spent():
    state = position("3", "4 555", "6 555", "7 55", bids=(1, 0, 0, 0), bombs=(0, 1, 0, 0))
    assert (danger(state).bombs[:, 0] > 0).tolist() == [False, True, False]
