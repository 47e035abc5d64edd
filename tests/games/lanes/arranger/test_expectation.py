"""The arranger's sums against the engine's showdown, over every table that a small sample can make."""

from itertools import product
from statistics import fmean

import pytest

from games.lanes.arranger.expectation import Seating
from games.lanes.arranger.opponents import Opponents
from games.lanes.arranger.solver import Solver
from games.lanes.arranger.training import sample_of
from games.lanes.hands import ESCAPED
from games.lanes.showdown import compare, settle
from games.lanes.state import Arrange
from tests.games.lanes.arranger.setups import EIGHT, FIVE, WILD
from tests.games.lanes.notation import lanes


def arrange(text):
    return Arrange(lanes(text.removesuffix("!")), declare=text.endswith("!"))


# They hold spades and hearts, and we diamonds and clubs. A "!" declares.
THEIRS = {
    EIGHT: [
        "9S 2H / QS 7H 3S / KS KH 5S",
        "TS TH / JS JH 2S / 4S 5S 6S",
        "2S 3H / 5S 6H 7S / TS JS QS!",
        "2S 3H / 4S 5H 6S / 7S 8H 9S",
        "AS 4H / 8S 8H 3S / JS QH KS",
    ],
    WILD: [
        "9S 4H 2H / QS QH 7H 3S 2S / AS KS 8S 6S 5S",
        "KS KH 2S / 3S 4H 5S 6H 7S / 8H 9H TH JH QH",
        "AS AH BJ / 3S 4H 5S 6H 7S / KS QS TS 9S 2S",
        "2S 2H 3S / 3H 4S 4H 9S 9H / JS JH KS KH AS!",
        "2S 3H 4S / 5S 6H 7S 8S 9H / TS JH QS KH AS",
    ],
}
OURS = [
    (EIGHT, "9D 2C / QD 7C 3D / KD KC 5D"),
    (EIGHT, "QD QC / KD KC 2D / 7D 8D 9D"),
    (EIGHT, "AD AC / KD 7C 3D / 9D 9C 5D"),  # a foul
    (EIGHT, "2D 3C / 5D 6C 7D / TD JC QD!"),
    (EIGHT, "2D 2C / 6D 6C 9D / JD JC 9C!"),
    (EIGHT, "2D 3C / 4D 5C 6D / 7D 8C 9D"),
    (EIGHT, "3D 4C / 5D 6C 7D / 8D 9C TD"),
    (WILD, "AD AC 2D / 3D 4D 5D 6D 7D / 9C TC JC QC KC"),
    (WILD, "AD AC LJ / 3D 4D 5D 6D 7D / 9C TC JC QC KC"),
    (WILD, "8D 4C 2C / JD JC 7C 3D 2D / AD AC 8C 6D 5D"),
    (WILD, "2D 4D 9D / 3C 5C 8C TC QC / AD KD JD 7D 3D!"),
    (WILD, "2D 3C 4D / 5D 6C 7D 8D 9C / TD JC QD KC LJ"),
    (WILD, "2D 3D 4D / 5D 6D 7D 8D 9D / TD JD QD KD AD"),
]


def solver_facing(setup, texts):
    actions = [arrange(text) for text in texts]
    shown = [setup.rules.show(action.lanes, action.declare) for action in actions]
    least = 1 if setup.house.shooting else 0  # a lane that is tied spoils a shot, but not a sweep
    safety = [fmean(min(compare(one, other)) >= least for other in shown) for one in shown]
    sample = sample_of(setup.rules, list(zip(actions, safety, strict=True)), suit_orders=1)
    opponents = Opponents(setup.rules, setup.table, sample, setup.deck)
    return Solver(setup.rules, setup.table, opponents, setup.house), shown


@pytest.mark.parametrize(("setup", "text"), OURS, ids=[text for _, text in OURS])
def test_the_expected_value_is_the_mean_of_the_engines_showdowns(setup, text):
    solver, theirs = solver_facing(setup, THEIRS[setup])
    action = arrange(text)
    ours = setup.rules.show(action.lanes, action.declare)
    for rivals, escaped in (1, 0), (2, 0), (3, 0), (1, 1), (2, 1), (0, 1), (0, 3):
        tables = product(theirs, repeat=rivals)
        mean = fmean(settle([ours, *table, *[ESCAPED] * escaped]).totals[0] for table in tables)
        assert solver.expectation(action, Seating(rivals, escaped)).values[0] == pytest.approx(mean)


@pytest.mark.parametrize(
    "house",
    [
        {"shoot": "double"},
        {"shoot": "plus_one", "horse": "8H", "suit_ties": False},
        {"horse": "8H"},
        {"shoot": "double", "horse": "AD", "five_of_a_kind": True},
    ],
    ids=str,
)
@pytest.mark.parametrize(
    "text", [*(text for setup, text in OURS if setup == WILD), "AD AC KD / 8D 4C 2C 3D 6D / JD JC 7C 5D 2D"]
)
def test_it_is_so_under_house_rules_too(house, text):
    setup, action = WILD.under(**house), arrange(text)
    solver, shown = solver_facing(setup, THEIRS[WILD])
    horse = setup.house.horse or "none"
    ours = setup.rules.show(action.lanes, action.declare), horse in text
    theirs = [(showing, horse in cards) for showing, cards in zip(shown, THEIRS[WILD], strict=True)]

    def our_total(*seats):
        holders = tuple(seat for seat, (_, holds) in enumerate(seats) if holds)
        return settle([showing for showing, _ in seats], (), setup.house, holders).totals[0]

    escapers = [(ESCAPED, holds) for _, holds in theirs]
    for rivals, escaped in (1, 0), (2, 0), (3, 0), (1, 1), (2, 1), (0, 1), (0, 2):
        mean = fmean(our_total(ours, *table) for table in product(*[theirs] * rivals, *[escapers] * escaped))
        assert solver.expectation(action, Seating(rivals, escaped)).values[0] == pytest.approx(mean)


def test_an_opponent_holds_the_twin_of_one_of_our_cards_half_as_often():
    setup = FIVE._replace(seats=5)
    strong, weak = "AS AH AD / 3S 4S 5S 6S 7S / 8H 9H TH JH QH", "7H 4H 2H / 9S 5H 3S 2S 4S / TS 8S 6S 5S 3H"
    actions = [arrange(strong), arrange(weak)] * 2000
    sample = sample_of(setup.rules, [(action, 0) for action in actions], suit_orders=1)
    solver = Solver(setup.rules, setup.table, Opponents(setup.rules, setup.table, sample, setup.deck))
    none, one, both = (
        solver.expectation(arrange(f"KD 9C 2C / JD JC 8C 3D 2D / QD QC 7C {odd}"), Seating(1)).values[0]
        for odd in ("6C 5C", "AD 5C", "AD AD")
    )
    assert (none, both) == ((3 - 18) / 2, 3)
    assert one == pytest.approx((2 * 3 - 18) / 3, abs=0.4)


def test_an_opponent_cannot_hold_one_of_our_cards():
    solver, _ = solver_facing(EIGHT, ["AS AH / 4S 5S 6S / 9S TS JS", "3H 2S / 7H 4H 2H / 9H 5H 3S"])
    without_an_ace, with_one = (arrange(f"8D 2C / QD 7C 3D / KD KC {odd}") for odd in ("AD", "AS"))
    assert solver.expectation(without_an_ace, Seating(1)).values[0] == (3 - 29) / 2
    assert solver.expectation(with_one, Seating(1)).values[0] == 3
