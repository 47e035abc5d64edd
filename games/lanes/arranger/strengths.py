"""The arranger's three strengths and its reviews, from a seat's view and a game's data folder."""

from collections.abc import Iterator
from pathlib import Path

from games.advice import Hint, Remark, Strength
from games.lanes.arranger.grades import Grades
from games.lanes.arranger.opponents import Opponents, Sample
from games.lanes.arranger.plain import strongest_back
from games.lanes.arranger.solver import Solver
from games.lanes.arranger.weighing import Seating
from games.lanes.hands import Rules
from games.lanes.state import Arrange, View

GRADES_FILE = "lanes.npz"
SAMPLE_FILES = {False: "opponents.npz", True: "opponents-jokers.npz"}  # by whether the deck has jokers
DECIMALS = 2  # the sample knows no more than this


class Arranger:
    def __init__(self, rules: Rules, data: Path) -> None:
        self._rules = rules
        self._data = data
        self._table = Grades.load(data / GRADES_FILE)
        self._solvers: dict[bool, Solver] = {}

    def hints(self, view: View, strength: Strength) -> Iterator[Hint]:
        if strength == Strength.PLAIN:
            return map(Hint, strongest_back(self._rules, self._table, view.cards))
        solver = self._solver(view.jokers)
        if strength == Strength.SOUND:
            return map(Hint, solver.lane_by_lane(view.cards, _seating(view)))
        choices = solver.in_full(view.cards, _seating(view))
        return (Hint(action, _rounded(value)) for action, value in choices)

    def review(self, view: View, action: Arrange) -> Remark:
        """An arrangement that gives up nothing is its own best."""
        solver = self._solver(view.jokers)
        best = next(solver.in_full(view.cards, _seating(view)))
        best_value, played_value = (
            _rounded(best.value),
            _rounded(solver.prospects(action, _seating(view)).values[0]),
        )
        if played_value >= best_value:
            return Remark(action, played_value, played_value)
        return Remark(best.action, best_value, played_value)

    def _solver(self, jokers: bool) -> Solver:
        if jokers not in self._solvers:
            opponents = Opponents(self._rules, self._table, Sample.load(self._data / SAMPLE_FILES[jokers]))
            self._solvers[jokers] = Solver(self._rules, self._table, opponents)
        return self._solvers[jokers]


def _seating(view: View) -> Seating:
    return Seating(rivals=len(view.arranged) - 1 - len(view.escaped), escaped=len(view.escaped))


def _rounded(value: float) -> float:
    return round(float(value), DECIMALS) or 0.0  # never -0.0
