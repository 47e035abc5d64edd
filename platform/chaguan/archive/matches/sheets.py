"""A match's score sheet, added up afresh from its hands, so that its lines and its totals always agree."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts import cast
from chaguan.archive.matches import totals
from chaguan.archive.matches.queries import give_nicknames
from chaguan.archive.models import HandSeat, Match, MatchPlayer, Reversal
from chaguan.archive.models.matches import best_first
from chaguan.database.prepared import prepared


class Line(NamedTuple):
    hand_id: str | None  # None if entered by hand
    reversed: bool
    points: dict[int, int]  # by column, in the order of the seats


class Sheet:
    def __init__(self, match: Match, players: list[MatchPlayer], lines: list[Line]) -> None:
        """`players` are by column, and have their figures filled in."""
        self.match, self.players, self.lines = match, players, lines
        counted = [line.points for line in lines if not line.reversed]
        for row in players:
            column = row.column
            own = [points[column] for points in counted if column in points]
            row.points, row.hands, row.wins = sum(own), len(own), len([each for each in own if each > 0])
        totals.complete(match, players)

    @property
    def standings(self) -> list[MatchPlayer]:
        return best_first(self.players)

    def running_totals(self, column: int) -> list[int]:
        """Before the first hand, and after each."""
        gains = [0 if is_reversed else points.get(column, 0) for _id, is_reversed, points in self.lines]
        return list(accumulate(gains, initial=0))


def sheet_of(match: Match) -> Sheet:
    sheet = added_up(match)
    give_nicknames(sheet.players)
    return sheet


def added_up(match: Match) -> Sheet:
    """Without the club's names for its players."""
    return _entered(match) if match.by_hand else _played(match)


def _played(match: Match) -> Sheet:
    """Only each player's first seat is read as a model: thousands of those would take a second."""
    columns: dict[object, int] = {}
    first_seats: list[int] = []
    hands: dict[str, dict[int, int]] = defaultdict(dict)
    for pk, hand_id, player_id, character, index, points in _scores(match.pk):
        who = player_id or (cast.of_bot(character, index), "bot")
        if who not in columns:
            columns[who] = len(columns)
            first_seats.append(pk)
        hands[hand_id][columns[who]] = points
    players: list[MatchPlayer] = []
    found = {seat.pk: seat for seat in _seats(first_seats)}
    for seat in map(found.__getitem__, first_seats):
        totals.row_for(seat, match, players).player = seat.player
    taken_back = set(_reversed_hands(match.pk))
    return Sheet(match, players, [Line(pk, pk in taken_back, points) for pk, points in hands.items()])


@prepared
def _scores(match_id: str) -> QuerySet[HandSeat, Any]:
    seats = HandSeat.objects.filter(hand__match=match_id).order_by("hand__scored_at", "hand__id", "index")
    return seats.values_list("pk", "hand", "player", "character", "index", "points")


@prepared
def _seats(ids: list[int]) -> QuerySet[HandSeat]:
    return HandSeat.objects.select_related("player").filter(pk__in=ids)


@prepared
def _reversed_hands(match_id: str) -> QuerySet[Reversal, Any]:
    return Reversal.objects.filter(hand__match=match_id).values_list("hand", flat=True)


def _entered(match: Match) -> Sheet:
    stored = match.players.select_related("player").order_by("column")
    return entered_sheet(match, [(row.typed_name, row.player) for row in stored])


def entered_sheet(match: Match, people: Sequence[tuple[str, Any]]) -> Sheet:
    """`people` are each column's typed name, and its account or None."""
    players = [
        MatchPlayer(match=match, column=column, typed_name=name, player=player)
        for column, (name, player) in enumerate(people)
    ]
    lines = [
        Line(
            None, False, {column: each for column, each in enumerate(hand[: len(people)]) if each is not None}
        )
        for hand in match.entered_hands or ()
    ]
    return Sheet(match, players, lines)
