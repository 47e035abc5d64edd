"""A match's score sheet, added up afresh from its hands, so that its lines and its totals always agree."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from django.db.models import F

from chaguan.archive.corrections import was_reversed
from chaguan.archive.matches import totals
from chaguan.archive.matches.queries import give_nicknames
from chaguan.archive.models import HandSeat, Match, MatchPlayer
from chaguan.archive.models.matches import best_first


@dataclass(frozen=True)
class Line:
    hand_id: str | None  # None if entered by hand
    reversed: bool
    points: dict[int, int]  # by column, in the order of the seats
    running: list[int]  # each column's total after this hand, for those who had come by then


@dataclass(frozen=True)
class Sheet:
    match: Match
    players: list[MatchPlayer] = field(default_factory=list)  # by column
    lines: list[Line] = field(default_factory=list)

    @property
    def standings(self) -> list[MatchPlayer]:
        return best_first(self.players)

    def add(self, points: dict[int, int], hand_id: str | None = None, *, is_reversed: bool = False) -> None:
        if not is_reversed:
            for column, amount in points.items():
                self.players[column].count(amount)
        self.lines.append(Line(hand_id, is_reversed, points, [row.points for row in self.players]))


def sheet_of(match: Match) -> Sheet:
    (sheet,) = sheets_of([match])
    give_nicknames(sheet.players)
    return sheet


def sheets_of(matches: Sequence[Match]) -> list[Sheet]:
    seats = HandSeat.objects.filter(hand__match__in=[match for match in matches if not match.by_hand])
    seats = seats.annotate(match_id=F("hand__match"), reversed=was_reversed("hand")).select_related("player")
    by_match = defaultdict(list)
    for seat in seats.order_by("scored_at", "hand_id", "index"):
        by_match[seat.match_id].append(seat)
    sheets = [_entered(match) if match.by_hand else _played(match, by_match[match.pk]) for match in matches]
    for sheet in sheets:
        totals.complete(sheet.match, sheet.players)
    return sheets


def _played(match: Match, seats: Sequence[Any]) -> Sheet:
    sheet = Sheet(match)
    for (hand_id, is_reversed), its_seats in groupby(seats, lambda seat: (seat.hand_id, seat.reversed)):
        points = {}
        for seat in its_seats:
            row = totals.row_for(seat, match, sheet.players)
            row.player, points[row.column] = seat.player, seat.points
        sheet.add(points, hand_id, is_reversed=is_reversed)
    return sheet


def _entered(match: Match) -> Sheet:
    stored = match.players.select_related("player").order_by("column")
    return entered_sheet(match, [(row.typed_name, row.player) for row in stored])


def entered_sheet(match: Match, people: Sequence[tuple[str, Any]]) -> Sheet:
    """`people` are each column's typed name, and its account or None."""
    sheet = Sheet(match)
    for column, (name, player) in enumerate(people):
        sheet.players.append(MatchPlayer(match=match, column=column, typed_name=name, player=player))
    for hand in match.entered_hands or ():
        sheet.add({column: each for column, each in enumerate(hand[: len(people)]) if each is not None})
    return sheet
