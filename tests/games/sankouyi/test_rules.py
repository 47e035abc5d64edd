"""What the named records cannot show: refusals' codes, views, the clock and the price of an escape."""

import pytest

from games.actions import Escape
from games.cards import FULL_DECK, without
from games.records import read_record
from games.refusals import Refusal
from games.sankouyi import GAME
from games.sankouyi.state import Bid, Deal, Options, Pass, Play
from games.shuffle import Chance
from tests.games.cases import case

HELD = ["3S 3S 4D 5D 5H", "LJ 6S 6S 6H 6H 7S 7S 7H 7H", "BJ 8S", "LJ BJ 9S"]
BOTTOM = ("2S", "2S", "2H", "2H", "2C", "2C", "2D", "2D")
PASS = Pass()


def play(cards):
    return Play(tuple(cards.split()))


def after(*actions, void_jokers=False, stake=5):
    """Seat 0 speaks first, and each action is made by the seat in turn."""
    held = [tuple(cards.split()) for cards in HELD]
    rest = iter(without(FULL_DECK * 2, sum(held, BOTTOM)))
    hands = tuple(hand + tuple(next(rest) for _ in range(25 - len(hand))) for hand in held)
    state = GAME.start(Deal(hands, BOTTOM, first_bidder=0), Options(void_jokers), stake)
    for action in actions:
        state = GAME.act(state, *GAME.to_act(state), action)
    return state


ALL_SPOKE = (Bid(1), PASS, PASS, PASS)


@pytest.mark.parametrize(
    ("actions", "code"),
    [
        ([Bid(0)], "no_such_tier"),
        ([Bid(2), Bid(2)], "bid_too_low"),
        ([play("3S")], "still_bidding"),
        ([Bid(3), Bid(3)], "bidding_over"),
        ([Bid(3), PASS], "must_lead"),
        ([Bid(3), play("")], "no_combination"),
        ([Bid(3), play("3S 4D")], "no_combination"),
        ([Bid(3), play("BJ")], "cards_not_held"),
        ([Bid(3), play("2S"), play("6S")], "too_low"),
        ([Bid(3), play("2S 2H 2C 2D"), play("6S")], "too_low"),
        ([Bid(3), play("3S"), play("6S 6S")], "wrong_combination"),
        ([*ALL_SPOKE, play("3S"), play("6S 6S 6H 6H"), PASS, PASS, PASS, play("7S 7S 7H 7H")], "bomb_spent"),
    ],
)
def test_a_refusal_says_why(actions, code):
    state = after(*actions[:-1])
    with pytest.raises(Refusal) as refusal:
        GAME.act(state, *GAME.to_act(state), actions[-1])
    assert refusal.value.code == code


def test_playing_one_twin_leaves_the_other():
    state = after(Bid(3), play("3S"), PASS, PASS, PASS)
    assert GAME.view(state, 0).cards.count("3S") == 1
    with pytest.raises(Refusal, match="do not hold"):
        GAME.act(state, 0, play("3S 3S"))


def test_the_highest_bidder_takes_the_bottom_cards_and_leads():
    state = after(Bid(1), Bid(2), PASS, PASS)
    assert GAME.to_act(state) == (1,)
    assert len(without(GAME.view(state, 1).cards, BOTTOM)) == 25


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_everyone_sees_the_bottom_cards_once_the_bidding_is_over(viewer):
    assert GAME.view(after(Bid(1), PASS, PASS), viewer).bottom == ()
    assert sorted(GAME.view(after(*ALL_SPOKE), viewer).bottom) == sorted(BOTTOM)


def test_a_redeal_shows_no_cards():
    view = GAME.view(after(PASS, PASS, PASS, PASS), None)
    assert (view.hands, view.bottom) == (None, ())


def test_only_the_first_speakers_top_bid_is_outright():
    assert GAME.view(after(Bid(3)), None).outright
    assert not GAME.view(after(PASS, Bid(3)), None).outright


def test_only_defenders_who_spoke_are_held_to_one_bomb():
    assert GAME.view(after(Bid(1), PASS, Bid(3)), None).bombs_allowed == (1, 1, None, None)


def test_void_jokers_leave_the_same_hands_face_up():
    view = GAME.view(after(Bid(1), PASS, Bid(3), void_jokers=True), None)
    assert view.voided == ((), ("LJ",), (), ())
    assert view.cards_left == (25, 24, 33, 25)


def test_a_seat_that_passed_may_play_when_its_turn_comes_round():
    state = after(Bid(3), play("3S"), PASS, play("8S"), PASS, PASS, play("LJ"))
    assert GAME.view(state, None).to_beat == ("LJ",)


def test_after_three_passes_the_last_player_leads():
    state = after(Bid(3), play("3S"), play("6S"), PASS, PASS, PASS)
    assert (GAME.to_act(state), GAME.view(state, 1).to_beat) == ((1,), None)


def test_the_clock_passes_or_leads_the_lowest_single_card():
    assert GAME.on_timeout(after(), 0, Chance("")) == PASS
    assert GAME.on_timeout(after(Bid(3), play("3S")), 1, Chance("")) == PASS
    (card,) = GAME.on_timeout(after(Bid(3)), 0, Chance("")).cards
    assert card[0] == "3"


def test_an_escape_is_priced_by_the_bid_and_the_role():
    assert [GAME.escape_cost(after(Bid(1)), seat) for seat in range(4)] == [30, 30, 30, 30]
    assert [GAME.escape_cost(after(*ALL_SPOKE), seat) for seat in range(4)] == [30, 10, 10, 10]
    assert GAME.escape_cost(GAME.act(after(*ALL_SPOKE), 2, Escape()), 2) is None


def test_a_preview_names_cards_chosen_before_ones_turn_and_judges_them_in_it():
    state = after(Bid(3), play("2S"))
    assert GAME.preview(GAME.view(state, 2), play("8S")).kind == "single"
    with pytest.raises(Refusal, match="does not beat"):
        GAME.preview(GAME.view(state, 1), play("6S"))


def test_the_counters_credit_the_banker_and_count_bombs():
    state = read_record(case("the banker wins a 直包")).states()[-1]
    banker, *defenders = GAME.outcome(state).counters
    assert banker | {"bombs": 0} == {"banker": 1, "banker_wins": 1, "outright": 1, "bombs": 0}
    assert not any(count for counters in defenders for count in counters.values())
    bombed = GAME.act(after(Bid(3), play("3S"), play("6S 6S 6H 6H")), 0, Escape())
    assert [counters["bombs"] for counters in GAME.outcome(bombed).counters] == [0, 1, 0, 0]


def test_an_escaper_gets_no_credit_for_bombs():
    state = GAME.act(after(Bid(3), play("3S")), 1, Escape())
    state = GAME.act(GAME.act(state, 1, play("6S 6S 6H 6H")), 0, Escape())
    assert GAME.outcome(state).counters[1]["bombs"] == 0
