"""The arranger's three strengths and its reviews, from a seat's view and a game's data folder."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from games.advice import Hint, Remark, Strength
from games.cards import Cards
from games.lanes.arranger.expectation import TWO_SEATS, Seating
from games.lanes.arranger.lane_table import LaneTable
from games.lanes.arranger.opponents import Opponents, Sample
from games.lanes.arranger.solver import Solver
from games.lanes.arranger.strongest_back import strongest_back
from games.lanes.hands import Rules
from games.lanes.house_rules import HouseRules
from games.lanes.state import Arrange, View

TABLE_FILE = "lanes.npz"
FIVE_TABLE_FILE = "lanes-five.npz"  # with 五同, and so with twins too
SAMPLE_FILES = {False: "opponents.npz", True: "opponents-jokers.npz"}  # by whether the deck has jokers
TWO_SEAT_SAMPLE_FILES = {False: "opponents-2-seats.npz", True: "opponents-2-seats-jokers.npz"}  # optional
TWINS_SAMPLE_FILE = "opponents-{seats}-seats.npz"  # of a deck with jokers
DECIMALS = 2  # the sample knows no more than this
_SOLVERS_KEPT = 16  # each takes about 2 MB


class Arranger:
    def __init__(self, rules: Rules, data: Path) -> None:
        self._rules = rules
        self._data = data
        has_its_own = (data / TWO_SEAT_SAMPLE_FILES[False]).exists()
        self._two_seat_files = TWO_SEAT_SAMPLE_FILES if has_its_own else SAMPLE_FILES

    def hints(self, view: View, strength: Strength) -> Iterator[Hint]:
        if strength == Strength.PLAIN:
            table = load_table(self._data, view.house)
            return map(Hint, strongest_back(self._rules.under(view.house), table, view.cards))
        solver = self._solver(view)
        if strength == Strength.SOUND:
            return map(Hint, solver.lane_by_lane(view.cards, _seating(view)))
        choices = solver.by_expected_value(view.cards, _seating(view))
        return (Hint(action, _rounded(value)) for action, value in choices)

    def review(self, view: View, action: Arrange) -> Remark:
        """An arrangement that gives up nothing is its own best."""
        solver = self._solver(view)
        best = next(solver.by_expected_value(view.cards, _seating(view)))
        best_value, played_value = (
            _rounded(best.value),
            _rounded(solver.expectation(action, _seating(view)).values[0]),
        )
        if played_value >= best_value:
            return Remark(action, played_value, played_value)
        return Remark(best.action, best_value, played_value)

    def _solver(self, view: View) -> Solver:
        seats = len(view.arranged)
        deck = self._rules.deck(seats, view.jokers)
        has_twins = len(set(deck)) < len(deck)
        files = self._two_seat_files if seats == TWO_SEATS.seats else SAMPLE_FILES
        file = TWINS_SAMPLE_FILE.format(seats=seats) if has_twins else files[view.jokers]
        return _solver(self._rules, self._data / file, deck, view.jokers, view.house)


def load_table(data: Path, house: HouseRules) -> LaneTable:
    table = _read_table(data / (FIVE_TABLE_FILE if house.five_of_a_kind else TABLE_FILE))
    return table if house.suit_ties else replace(table, strength=table.order)


_read_table = cache(LaneTable.load)


@lru_cache(maxsize=_SOLVERS_KEPT)
def _solver(rules: Rules, sample_file: Path, deck: Cards, jokers: bool, house: HouseRules) -> Solver:
    rules, table, sample = rules.under(house), load_table(sample_file.parent, house), Sample.load(sample_file)
    opponents = Opponents(rules, table, sample if jokers else sample.without_jokers(), deck)
    return Solver(rules, table, opponents, house)


def _seating(view: View) -> Seating:
    return Seating(rivals=len(view.arranged) - 1 - len(view.escaped), escaped=len(view.escaped))


def _rounded(value: float) -> float:
    return round(float(value), DECIMALS) or 0.0  # never -0.0
