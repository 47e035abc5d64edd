"""Ranks the arrangements of a hand by the 水 that they can expect."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from games.cards import JOKERS, Cards
from games.lanes.arranger.arrangements import Arrangements, undominated
from games.lanes.arranger.expectation import Expectation, Seating, Showings
from games.lanes.arranger.lane_table import Floats, Ints, LaneTable, by_lane, numbered
from games.lanes.arranger.opponents import Opponents
from games.lanes.hands import Rules, Showing
from games.lanes.house_rules import PUBLISHED, HouseRules
from games.lanes.state import Arrange

SHORTLIST = 12  # how many ordinary arrangements are weighed in full
SLACK = 0.01  # in 水 from one opponent; without it, shuffled odd cards would fill the shortlist
_TIE_BREAK = 1e-9  # of two lanes that the sample cannot tell apart, the stronger is better


class Choice(NamedTuple):
    action: Arrange
    value: float


class Shortlist(NamedTuple):
    """The arrangements of one hand that are weighed in full."""

    actions: list[Arrange]
    showings: Showings
    values: Floats


class _Candidate(NamedTuple):
    column: int
    declare: bool = False
    showing: Showing | None = None  # only worked out for a hand that might make a special


class Solver:
    def __init__(
        self, rules: Rules, table: LaneTable, opponents: Opponents, house: HouseRules = PUBLISHED
    ) -> None:
        self._house = house
        self._rules = rules
        self._table = table
        self._opponents = opponents
        self._worth = opponents.lane_worth + _TIE_BREAK * table.strength
        self._sure_worth = table.values + _TIE_BREAK * table.strength  # against a seat that escaped

    def lane_by_lane(self, cards: Cards, seating: Seating) -> Iterator[Arrange]:
        """Best first by the sum of each lane's own worth: blind to sweeps, shots and our own cards."""
        every, scores, candidates = self._shortlist(cards, seating)
        values = [
            showing.special.value if showing and showing.special else scores[column]
            for column, _, showing in candidates
        ]
        return (choice.action for choice in self._ranked(every, candidates, values))

    def by_expected_value(self, cards: Cards, seating: Seating) -> Iterator[Choice]:
        """Best first by expected 水."""
        every, _, candidates = self._shortlist(cards, seating)
        ours = self._showings_of(cards, every, candidates)
        expectation = self._opponents.expect(ours, cards, seating, self._house)
        return self._ranked(every, candidates, expectation.values.tolist())

    def shortlist(self, cards: Cards, seating: Seating) -> Shortlist:
        every, _, candidates = self._shortlist(cards, seating)
        actions = [Arrange(every.lanes(column), declare) for column, declare, _ in candidates]
        ours = self._showings_of(cards, every, candidates)
        return Shortlist(actions, ours, self._opponents.expect(ours, cards, seating, self._house).values)

    def expectation(self, action: Arrange, seating: Seating) -> Expectation:
        """Of any one arrangement, a foul included."""
        grades = self._table.of_arrangements(numbered(lane)[:, None] for lane in action.lanes)
        cards = sum(action.lanes, ())
        ours = self._showings(cards, grades, [self._rules.show(action.lanes, action.declare)])
        return self._opponents.expect(ours, cards, seating, self._house)

    def _shortlist(self, cards: Cards, seating: Seating) -> tuple[Arrangements, Floats, list[_Candidate]]:
        every = Arrangements(cards, self._rules.sizes, self._table)
        escaped_share = seating.escaped / (seating.seats - 1)
        worth = by_lane((1 - escaped_share) * self._worth + escaped_share * self._sure_worth, every.grades)
        scores = worth.sum(axis=0)
        columns = list(islice(undominated(scores, worth, slack=SLACK), SHORTLIST))
        return every, scores, list(self._candidates(cards, every, columns))

    def _candidates(self, cards: Cards, every: Arrangements, columns: list[int]) -> Iterator[_Candidate]:
        """The ordinary arrangements, and one for each special that the hand can show, declared or not."""
        rules = self._rules
        by_special = {
            rules.lane_special(every.lanes(column)): int(column) for column in every.possible_specials()
        }
        by_special.pop(None, None)
        if not by_special and not rules.card_special(cards):
            yield from map(_Candidate, columns)
            return
        for column in [*columns, *by_special.values()]:
            silent, declared = (rules.show(every.lanes(column), declare) for declare in (False, True))
            yield _Candidate(column, False, silent)
            if declared.special != silent.special:
                yield _Candidate(column, True, declared)

    def _showings_of(self, cards: Cards, every: Arrangements, candidates: list[_Candidate]) -> Showings:
        grades = every.grades[:, [candidate.column for candidate in candidates]]
        return self._showings(cards, grades, [candidate.showing for candidate in candidates])

    def _showings(self, cards: Cards, grades: Ints, showings: Sequence[Showing | None]) -> Showings:
        ours = Showings.ordinary(self._table, grades, has_joker=any(joker in cards for joker in JOKERS))
        for column, showing in enumerate(showings):
            if showing:
                self._opponents.mark_special_or_foul(ours, column, showing)
        return ours

    def _ranked(
        self, every: Arrangements, candidates: list[_Candidate], values: list[float]
    ) -> Iterator[Choice]:
        """The best of each set of lane types, best first."""
        seen = set()
        for value, candidate in sorted(zip(values, candidates, strict=True), key=lambda pair: -pair[0]):
            if (types := self._lane_types(every, candidate)) not in seen:
                seen.add(types)
                yield Choice(Arrange(every.lanes(candidate.column), candidate.declare), value)

    def _lane_types(self, every: Arrangements, candidate: _Candidate) -> Hashable:
        """Arrangements really differ when they do in a special, or in the type or the value of a lane."""
        if candidate.showing and (special := candidate.showing.special):
            return special.kind
        grades = every.grades[:, candidate.column]
        return *self._table.kind[grades], *self._table.values[range(3), grades]
