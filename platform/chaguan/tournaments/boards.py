"""What there is to tell of boards: to an entrant of their own, and to everyone after the close."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import is_public
from chaguan.tournaments import bot_play, standings
from chaguan.tournaments.models import Board, Entry, Result, Tournament
from games import registry
from games.cards import Cards
from games.records import Record
from games.refusals import N_, Refusal


class OwnBoard(NamedTuple):
    number: int
    result: Result | None
    percent: float | None  # None unless they and someone else in their seat have played it


@dataclass(frozen=True)
class OpenBoard:
    """A board of a closed tournament, from one seat."""

    board: Board
    seat: int
    field: standings.Field

    @cached_property
    def _dealt(self) -> Record | None:
        """None if its game is no longer installed."""
        tournament = self.board.tournament
        if tournament.game not in registry.installed():
            return None
        return bot_play.unplayed(tournament.game, tournament.seats, tournament.options, self.board.seed)

    @property
    def deal(self) -> dict[str, Any] | None:
        """As in a hand record."""
        return self._dealt.to_json()["deal"] if self._dealt else None

    @property
    def cards(self) -> Cards:
        """As the seat first saw them."""
        if self._dealt is None:
            return ()
        return getattr(self._dealt.game.view(self._dealt.states()[0], self.seat), "cards", ())

    @property
    def bot(self) -> dict[str, Any] | None:
        """The strong bot's `points` and `moves` in this seat; None until it has played."""
        if (play := self.board.bot_play) is None:
            return None
        own = [action for action in play["actions"] if action["seat"] == self.seat]
        moves = [{key: value for key, value in action.items() if key != "seat"} for action in own]
        return {"points": play["points"][self.seat], "moves": moves}

    def results(self) -> QuerySet[Result]:
        """Best first."""
        tournament = self.board.tournament
        shown = tournament.entries.filter(is_public("player__"))
        played = tournament.results.filter(board=self.board.number, seat=self.seat, points__isnull=False)
        return played.filter(entry__in=shown).select_related("entry__player").order_by("-points", "pk")


def own_boards(tournament: Tournament, entry: Entry | None) -> list[OwnBoard]:
    results = {result.board: result for result in entry.results.all()} if entry else {}
    fields = standings.fields_of(tournament.results.filter(board__in=results)) if results else {}

    def percent(result: Result | None) -> float | None:
        if result is None or result.points is None:
            return None
        field = fields[result.board, result.seat]
        return field.percent(result.points) if field.size > 1 else None

    numbers = range(1, tournament.board_count + 1)
    return [OwnBoard(number, results.get(number), percent(results.get(number))) for number in numbers]


def open_board(tournament: Tournament, number: int, seat: int) -> OpenBoard:
    """Refused until the close, whoever asks."""
    is_shown = tournament.closed_at and number <= tournament.board_count and seat < tournament.seats
    if not is_shown or number < 1:
        raise Refusal("not_found", N_("A tournament's boards are shown once it has closed."))
    fields = standings.fields_of(tournament.results.filter(board=number, seat=seat))
    field = fields.get((number, seat), standings.Field(0, {}))
    return OpenBoard(tournament.boards.get(number=number), seat, field)


def seat_of(tournament: Tournament, player_id: int | None) -> int:
    """The seat from which to show someone the boards: their own, if they had one."""
    return tournament.entries.filter(player=player_id or 0).values_list("seat", flat=True).first() or 0
