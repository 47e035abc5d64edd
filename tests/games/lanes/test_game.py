"""What 八张 and 十三水 share, tried on 八张. The named records cover the settling."""

from collections import Counter
from itertools import permutations

import pytest

from games.actions import Escape
from games.bazhang import GAME, Options
from games.lanes.state import Arrange, Deal
from games.records import read_record
from games.refusals import Refusal
from games.shuffle import Chance
from tests.games.cases import case
from tests.games.lanes.notation import cards, lanes

WEAK = "2S 4H / 6S 8H TS / 9S JH KS"
STRONG = "3D 5C / 7D 7C 2D / QD QC 4D"
BOMB = "3S 5H / AS AH 6D / AD AC 8C"


def fouled(text):
    head, middle, back = text.split("/")
    return f"{head}/{back}/{middle}"


def dealt(*hands, stake=1):
    return GAME.start(Deal(tuple(map(cards, hands))), Options(), stake)


def outcome(*hands):
    state = dealt(*hands)
    for seat, text in enumerate(hands):
        state = GAME.act(state, seat, Arrange(lanes(text)))
    return GAME.outcome(state)


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (Arrange(lanes("2S 4H 6S / 8H TS / 9S JH KS")), "wrong_lane_sizes"),
        (Arrange(lanes("2S 4H / 6S 8H TS")), "wrong_lane_sizes"),
        (Arrange(lanes("2S 4H / 6S 8H TS / 9S JH AS")), "cards_not_held"),
        (Arrange(lanes("2S 2S / 6S 8H TS / 9S JH KS")), "cards_not_held"),
        (Arrange(lanes(WEAK), declare=True), "nothing_to_declare"),
    ],
)
def test_a_refusal_says_why(action, code):
    with pytest.raises(Refusal) as refusal:
        GAME.act(dealt(WEAK, STRONG), 0, action)
    assert refusal.value.code == code


@pytest.mark.parametrize("action", [Arrange(lanes(WEAK)), Escape()])
def test_a_seat_that_has_arranged_can_do_no_more(action):
    state = GAME.act(dealt(WEAK, STRONG), 0, Arrange(lanes(WEAK)))
    assert GAME.escape_cost(state, 0) is None
    with pytest.raises(Refusal, match="nothing more to do"):
        GAME.act(state, 0, action)


def test_seats_may_arrange_in_any_order():
    hands, ends = (WEAK, STRONG, BOMB), set()
    for order in permutations(range(3)):
        state = dealt(*hands)
        for seat in order:
            assert seat in GAME.to_act(state)
            state = GAME.act(state, seat, Arrange(lanes(hands[seat])))
        ends.add(GAME.outcome(state).points)
    assert len(ends) == 1


def test_the_order_of_cards_in_a_lane_does_not_matter():
    assert outcome("4H 2S / TS 6S 8H / KS JH 9S", STRONG) == outcome(WEAK, STRONG)


def test_two_fouls_tie():
    ending = outcome(fouled(WEAK), fouled(STRONG))
    assert ending.points == (0, 0)
    assert [counters["fouls"] for counters in ending.counters] == [1, 1]


def test_beating_fouls_is_a_sweep():
    ending = outcome(WEAK, fouled(STRONG), fouled(BOMB))
    assert ending.points == (12, -6, -6)
    assert [counters["sweeps"] for counters in ending.counters] == [1, 0, 0]


def test_when_all_escape_all_pay_the_house():
    state = dealt(WEAK, STRONG, stake=2)
    assert GAME.escape_cost(state, 0) == 36
    ending = GAME.outcome(GAME.act(GAME.act(state, 1, Escape()), 0, Escape()))
    assert ending.points == (-36, -36)
    assert [counters["fouls"] for counters in ending.counters] == [0, 0]


def test_the_sheet_adds_up_to_the_points():
    state = read_record(case("an escape costs at least 18 times the stake")).states()[-1]
    ending = GAME.outcome(state)
    (duel,), forfeits = ending.sheet.showdown.duels, ending.sheet.showdown.forfeits
    assert ending.points == tuple(ending.sheet.stake * n for n in (duel.total - forfeits[0], -duel.total))


def test_the_clock_draws_evenly_from_the_arrangements_that_do_not_foul():
    state = dealt(WEAK, STRONG)
    drawn = [GAME.on_timeout(state, 0, Chance(str(seed))) for seed in range(1500)]
    assert not any(action.declare or GAME.rules.fouls(action.lanes) for action in drawn)
    sound = {
        tuple(map(frozenset, split))
        for order in permutations(cards(WEAK))
        if order[0] < order[1] and order[2] < order[3] < order[4] and order[5] < order[6] < order[7]
        if not GAME.rules.fouls(split := GAME.rules.split(order))
    }
    counts = Counter(tuple(map(frozenset, action.lanes)) for action in drawn)
    assert counts.keys() == sound
    assert max(counts.values()) < 2.2 * len(drawn) / len(sound)


def test_the_clock_declares_what_the_cards_make():
    assert GAME.on_timeout(dealt(BOMB, STRONG), 0, Chance("")).declare


def test_a_preview_tells_a_foul_and_what_could_be_declared():
    preview = GAME.preview(GAME.view(dealt(BOMB, STRONG), 0), Arrange(lanes(fouled(BOMB))))
    assert (preview.foul, preview.special, preview.declarable.kind) == (True, None, "bomb")
    assert [lane.kind for lane in preview.lanes] == ["high_cards", "pair", "pair"]
