import os
import subprocess
import sys
from itertools import cycle
from math import sqrt
from statistics import fmean, stdev

import pytest

from games import arena
from games.actions import Escape
from games.advice import Strength
from games.cards import FULL_DECK
from games.lanes.state import Arrange
from tests.games.lanes.arranger.setups import EIGHT, FIVE, THIRTEEN, WILD, each_setup
from tests.games.lanes.notation import cards, lanes

PLAIN, SOUND, STRONG = Strength


def choice(setup, hand, strength=STRONG, **table):
    return setup.game.advisor.choose(setup.view(cards(hand), **table), strength)


def shown(setup, action):
    return setup.rules.show(action.lanes, action.declare)


def kinds(setup, action):
    return [lane.kind for lane in shown(setup, action).lanes]


@each_setup
@pytest.mark.parametrize("strength", Strength)
def test_every_hint_is_legal_and_none_fouls(setup, strength):
    sizes = [seats for seats in setup.game.seats if setup.rules.deck(seats, setup.jokers) == setup.deck]
    tables = cycle((seats, gone) for seats in sizes for gone in range(seats))
    rising = sorted(setup.deck, key=FULL_DECK.index)
    distinct = list(dict.fromkeys(rising))
    one_suit_and_more = distinct[:-3:4] + distinct[-3:]
    hands = setup.hands(30) + setup.hands(20, rising[-18:]) + setup.hands(10, one_suit_and_more)
    for hand, (seats, gone) in zip(hands, tables, strict=False):
        view = setup.view(hand, seats, escaped=tuple(range(1, gone + 1)))
        actions = setup.game.advisor.suggest(view, strength)
        assert actions[0] == setup.game.advisor.choose(view, strength)
        for action in actions:
            assert not setup.game.preview(view, action).foul
            assert setup.rules.can_declare(action.lanes) or not action.declare


def test_plain_takes_the_strongest_back_then_the_strongest_middle():
    def back_first(arranged):
        return [EIGHT.rules.lane(lane).strength for lane in arranged[::-1]]

    for hand in EIGHT.hands(10):
        best = max(map(back_first, EIGHT.every_arrangement(hand)))
        assert back_first(EIGHT.game.advisor.choose(EIGHT.view(hand), PLAIN).lanes) == best


@each_setup
def test_strong_hints_really_differ_and_come_best_first_with_values(setup):
    counts = []
    for hand in setup.hands(30):
        hints = setup.game.advisor.hints(setup.view(hand), STRONG)
        showings = [shown(setup, hint.action) for hint in hints]
        shapes = {each.special or (*(lane.kind for lane in each.lanes), each.values) for each in showings}
        assert len(shapes) == len(hints)
        assert [hint.value for hint in hints] == sorted((hint.value for hint in hints), reverse=True)
        counts.append(len(hints))
    assert max(counts) == 4


@each_setup
def test_plain_hints_give_no_values_away(setup):
    assert {hint.value for hint in setup.game.advisor.hints(setup.view(*setup.hands(1)), PLAIN)} == {None}


def test_pruning_loses_next_to_nothing_against_weighing_every_arrangement():
    for hand in EIGHT.hands(3):
        view, advisor = EIGHT.view(hand), EIGHT.game.advisor
        sound = [Arrange(each) for each in EIGHT.every_arrangement(hand) if not EIGHT.rules.fouls(each)]
        best = max(advisor.review(view, action).played_value for action in sound)
        assert advisor.hints(view, STRONG)[0].value >= best - 0.05


@pytest.mark.parametrize("strength", [SOUND, STRONG])
class TestJudgement:
    def test_a_pair_goes_in_the_bazhang_head_where_it_is_worth_its_rank(self, strength):
        assert choice(EIGHT, "9S 9H JS JD KS KH 2C 5D", strength).lanes[0] == ("9S", "9H")

    def test_a_full_house_is_split_to_fill_the_other_lanes(self, strength):
        action = choice(THIRTEEN, "AS AH 7S 7H 7D 2C 4C 9C JC KC 3D 5H TD", strength)
        assert kinds(THIRTEEN, action) == ["pair", "three", "flush"]

    def test_a_joker_completes_a_straight_flush(self, strength):
        action = choice(WILD, "LJ 5H 6H 8H 9H KS KD 2C 2D JS 4C QC 3S", strength)
        assert kinds(WILD, action)[2] == "straight_flush"

    @pytest.mark.parametrize(
        ("setup", "hand", "special", "value"),
        [
            (EIGHT, "2S 2H 2D 2C 5S 8H JD KC", "bomb", 8),
            (EIGHT, "2S 2H 4D 4C 7S 7H 9D 9C", "four_pairs", 8),
            (EIGHT, "2S 3H 5D 6C 7S 9H TD JC", "three_runs", 3),
            (EIGHT, "2S 3H 5D 6C 7S 9H TH JH", "three_runs", 5),
            (EIGHT, "2S 3S 5S 6S 7S 9S TS JS", "three_straight_flushes", 30),
            (EIGHT, "2S 3H 4D 5C 6S 7H 8D 9C", "long_run", 9),
            (THIRTEEN, "2S 2H 4D 4C 6S 6H 8D 8C 9S 9H JD JC KS", "six_pairs", 3),
            (THIRTEEN, "2S 3H 4D 3C 4S 5H 6D 7C 8S 9H TD JC QS", "three_runs", 3),
            (THIRTEEN, "2S 5S 9S 3H 6H 8H JH KH 2D 4D 7D TD QD", "three_flushes", 3),
            (WILD, "2S 3H 4D 5C 6S 7H 8D 9C TS JH QD LJ BJ", "dragon", 26),
        ],
    )
    def test_a_special_is_found_and_declared_if_it_must_be(self, strength, setup, hand, special, value):
        action = choice(setup, hand, strength)
        made = shown(setup, action).special
        assert (made.kind, made.value, made.must_declare) == (special, value, action.declare)

    @pytest.mark.parametrize(
        ("setup", "hand"),
        [(EIGHT, "KS KH QD QC JD JC TS TD"), (THIRTEEN, "2S 2H 2D 2C 9S 9H 9D 9C AS AH 5D 5C KS")],
    )
    def test_nothing_is_declared_when_the_lanes_pay_more(self, strength, setup, hand):
        assert setup.rules.card_special(cards(hand)).must_declare
        assert not choice(setup, hand, strength).declare

    def test_against_escapers_only_the_values_of_the_lanes_count(self, strength):
        hand = "AS AH KS KD 2S 3S 4S 2H"
        best = max(
            sum(each.values) for each in map(silent, EIGHT.every_arrangement(cards(hand))) if not each.foul
        )
        assert sum(shown(EIGHT, choice(EIGHT, hand, strength, seats=3, escaped=(1, 2))).values) == best


def silent(arranged):
    return EIGHT.rules.show(arranged, declare=False)


def test_the_review_prices_a_poor_arrangement_beside_the_best():
    poor = Arrange(lanes("2C 5D / JS JD 9S / KS KH 9H"))
    view = EIGHT.view(sum(poor.lanes, ()))
    remark, best = EIGHT.game.advisor.review(view, poor), EIGHT.game.advisor.hints(view, STRONG)[0]
    assert (remark.best, remark.best_value) == (best.action, best.value)
    assert remark.played_value < best.value - 10


def test_the_review_prices_a_foul_at_three_or_more_for_each_opponent():
    foul = Arrange(lanes("KS KH / JS JD 9S / 2C 5D 9H"))
    assert EIGHT.game.advisor.review(EIGHT.view(sum(foul.lanes, ())), foul).played_value < -9


@each_setup
def test_the_review_agrees_with_the_hints(setup):
    for view in map(setup.view, setup.hands(10)):
        best, *others = setup.game.advisor.hints(view, STRONG)
        reordered = Arrange(tuple(lane[::-1] for lane in best.action.lanes), best.action.declare)
        remark = setup.game.advisor.review(view, reordered)
        assert (remark.best, remark.best_value, remark.played_value) == (reordered, best.value, best.value)
        for hint in others:
            assert setup.game.advisor.review(view, hint.action).played_value == hint.value


def test_an_escape_is_not_reviewed():
    assert EIGHT.game.advisor.review(EIGHT.view(*EIGHT.hands(1)), Escape()) is None


@pytest.mark.parametrize(("setup", "least"), [(EIGHT, 0.5), (THIRTEEN, 0.4)], ids=["eight", "thirteen"])
def test_strong_beats_plain(setup, least):
    game, options = setup.game, setup.game.read_options({"jokers": False})
    entrants = (arena.Entrant(arena.bots(game)[strength]) for strength in (STRONG, PLAIN))
    match = arena.Match(game, *entrants, arena.pairings(game)["each-seat"], 2, options, "tests")
    assert arena.standings(map(match.play, range(100)))[arena.OVERALL].points.mean > least


@pytest.mark.parametrize("strength", Strength)
def test_five_of_a_kind_is_made_only_where_it_counts(strength):
    hand = "LJ 9S 9H 9D 9C 2S 2H 4D 6C 6H JS QD KC"
    assert kinds(FIVE, choice(FIVE, hand, strength))[2] == "five"
    assert kinds(WILD, choice(WILD, hand, strength))[2] == "four"
    twins = FIVE._replace(seats=5)
    assert kinds(twins, choice(twins, hand.replace("LJ", "9D"), strength))[2] == "five"


@pytest.mark.parametrize("seats", range(5, 9))
def test_the_strong_bot_expects_about_nothing_from_a_random_hand_at_a_large_table(seats):
    """Its picture of the opponents is of the right deck, or the mean would be far from zero."""
    setup = FIVE._replace(seats=seats)
    values = [setup.game.advisor.hints(setup.view(hand), STRONG)[0].value for hand in setup.hands(150)]
    assert abs(fmean(values)) < 3 * stdev(values) / sqrt(len(values))


def test_under_shooting_the_bot_gives_up_worth_to_be_shot_less():
    setup, changed = WILD.under(shoot="double"), []
    advisor = setup.game.advisor
    for view in map(setup.view, setup.hands(60)):
        remark = advisor.review(view, advisor.baselines()["ignores-shots"](view))
        changed.append(remark.best_value - remark.played_value)
    assert max(changed) > 0.3


def test_advice_does_not_depend_on_what_was_asked_before():
    program = """if True:
        import sys
        from tests.games.lanes.arranger.setups import SETUPS
        setups = list(SETUPS.items())[:: int(sys.argv[1])]
        print(sorted((n, s.game.advisor.hints(s.view(*s.hands(1)), "strong")) for n, s in setups))
    """
    runs = [("1", "1"), ("-1", "2")]
    answers = {
        subprocess.check_output(
            [sys.executable, "-c", program, step], env=os.environ | {"OPENBLAS_NUM_THREADS": threads}
        )
        for step, threads in runs
    }
    assert len(answers) == 1


def test_importing_the_games_does_not_load_numpy():
    program = "import sys, games.bazhang, games.sankouyi, games.shisanshui; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
