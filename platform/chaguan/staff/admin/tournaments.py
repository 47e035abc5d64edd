"""Tournaments and daily deals. No seed or card is shown here: staff may be entrants too."""

from collections.abc import Iterator

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from chaguan.staff import filters
from chaguan.staff.actions.base import StaffAction, reason_field
from chaguan.staff.admin.base import RecordAdmin
from chaguan.staff.cells import Panel, link, moment, player_link
from chaguan.staff.log import phrase
from chaguan.tournaments import closing, creating, standings
from chaguan.tournaments.models import Tournament
from chaguan.web.spreadsheets import Row

LINES_SHOWN = 100
_COLUMNS = ("heading", "game_name", "format", "club", "status", "opens", "closes")


class CloseTournament(StaffAction[Tournament]):
    slug, title, permission = "close", _("Close it now"), "tournaments.change_tournament"
    explanation = _(
        "Closing calls off the hands in progress, and shows everyone the boards. It cannot be undone."
    )
    reason = reason_field(_("For the staff log."))

    def applies(self) -> bool:
        return self.target.closed_at is None

    def act(self) -> str:
        closing.close(self.target)
        return phrase(_("Closed the tournament %(name)s."), name=self.target)


class StopRepeating(StaffAction[Tournament]):
    slug, title, permission = "last-week", _("Make this week's the last"), "tournaments.change_tournament"
    explanation = _("This one goes on, and no other follows it.")
    reason = reason_field(_("For the staff log."))

    def applies(self) -> bool:
        return self.target.weekly and self.target.closed_at is None

    def act(self) -> str:
        creating.stop_repeating(self.target)
        return phrase(_("%(name)s will not be held again."), name=self.target)


@admin.register(Tournament)
class TournamentAdmin(RecordAdmin):
    list_display = [*_COLUMNS]
    list_filter = [filters.GAME]
    player_field, search_fields = "entries__player", ["id", "name__icontains", "club_id"]
    search_help_text = _("A part of a tournament's or an entrant's name, or a tournament's or club's id.")
    ordering = ["-opens_at", "-id"]
    fields = [*_COLUMNS, "organiser", "board_count", "round", "weekly", "page"]
    object_actions = [CloseTournament, StopRepeating]
    export_heading = ["id", "name", "game", "opens_at", "rank", "username", "percent", "points", "boards"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return Tournament.objects.select_related("club")

    def panels(self, request: HttpRequest, obj: Tournament) -> Iterator[Panel]:
        heading = [
            _("Rank"),
            _("Player"),
            pgettext_lazy("tournament", "Percentage"),
            _("Matchpoints"),
            _("Boards"),
        ]
        rows = [
            (line.rank, line.username, f"{line.percent:.2f}%", f"{line.points:g}", line.boards)
            for line in standings.standings(obj)[:LINES_SHOWN]
        ]
        yield Panel(pgettext_lazy("tournament", "Standings"), heading, rows)

    def export_rows(self, obj: Tournament) -> Iterator[Row]:
        about = obj.pk, obj.title, obj.game, obj.opens_at
        for line in standings.standings(obj):
            yield [*about, line.rank, line.username, round(line.percent, 2), line.points, line.boards]

    @admin.display(description=_("name"))
    def heading(self, tournament: Tournament) -> str:
        return tournament.title

    @admin.display(description=_("game"))
    def game_name(self, tournament: Tournament) -> str:
        return tournament.game_name

    @admin.display(description=_("status"))
    def status(self, tournament: Tournament) -> str:
        return str(tournament.status.label)

    @admin.display(description=_("opens"))
    def opens(self, tournament: Tournament) -> str:
        return moment(tournament.opens_at)

    @admin.display(description=_("closes"))
    def closes(self, tournament: Tournament) -> str:
        return moment(tournament.closed_at or tournament.closes_at)

    @admin.display(description=_("organiser"))
    def organiser(self, tournament: Tournament) -> str:
        return player_link(tournament.creator, "-")

    @admin.display(description=_("See also"))
    def page(self, tournament: Tournament) -> str:
        return link(tournament.get_absolute_url(), _("Its page on the site"))
