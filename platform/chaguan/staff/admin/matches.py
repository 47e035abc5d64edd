from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from chaguan.archive.clubs import club_named
from chaguan.archive.matches import wording
from chaguan.archive.matches.queries import with_players
from chaguan.archive.matches.sheets import sheet_of
from chaguan.archive.models import Match, MatchPlayer
from chaguan.staff import filters
from chaguan.staff.admin.base import RecordAdmin
from chaguan.staff.cells import Panel, badge, hand_link, link, moment, player_link, signed
from chaguan.web.spreadsheets import Row

_TOTALS_HEADING = [_("player"), _("points"), _("hands"), _("wins"), _("Big winner")]


def _states() -> filters.Options:
    return {
        "open": (_("Still being played"), Q(closed_at=None)),
        "club": (_("Club table"), ~Q(club="")),
        "entered": (_("Entered by hand"), ~Q(entry_key="")),
    }


@admin.register(Match)
class MatchAdmin(RecordAdmin):
    list_display = ["time", "what", "hand_count", "scores", "status"]
    list_filter = [
        filters.choice("status", _("status"), _states),
        filters.when("started_at", _("time")),
        filters.GAME,
    ]
    player_field, search_fields = "players__player", ["id", "club"]
    search_help_text = _("A match's or club's id, or parts of the names of players who were all in it.")
    ordering = ["-started_at", "-id"]
    fields = ["time", "what", "terms", "club_title", "opened_by", "status"]
    export_heading = [_("match"), _("time"), _("game"), _("club"), _("Entered by hand"), *_TOTALS_HEADING]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """A match shows no more than its hands do."""
        return super().has_view_permission(request, obj) or request.user.has_perm("archive.view_hand")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return with_players(Match.objects.filter(hand_count__gt=0))

    def export_rows(self, obj: Match) -> Iterator[Row]:
        match = obj.pk, obj.started_at, obj.game_name, obj.club, int(obj.by_hand)
        for row in obj.standings:
            yield *match, row.name, row.points, row.hands, row.wins, int(row.top)

    def panels(self, request: HttpRequest, obj: Match) -> Iterator[Panel]:
        sheet = sheet_of(obj)
        totals = [
            (_name(row), signed(row.points), row.hands, row.wins, badge(_("Big winner")) if row.top else "")
            for row in sheet.standings
        ]
        yield Panel(_("Total"), _TOTALS_HEADING, totals)
        lines = [
            (
                hand_link(line.hand_id, f"#{number}") if line.hand_id else f"#{number}",
                *(
                    signed(line.points[row.column]) if row.column in line.points else ""
                    for row in sheet.players
                ),
                badge(_("Hand reversed"), alarming=True) if line.reversed else "",
            )
            for number, line in enumerate(sheet.lines, 1)
        ]
        yield Panel(_("Score sheet"), [_("hand"), *(row.name for row in sheet.players), _("status")], lines)

    @admin.display(description=_("time"))
    def time(self, match: Match) -> str:
        return moment(match.started_at)

    @admin.display(description=_("game"))
    def what(self, match: Match) -> str:
        return match.game_name

    @admin.display(description=_("Terms"))
    def terms(self, match: Match) -> str:
        return " · ".join(wording.terms(sheet_of(match)))

    @admin.display(description=_("club"))
    def club_title(self, match: Match) -> str:
        if not match.club:
            return "-"
        return link(reverse("admin:clubs_club_change", args=[match.club]), club_named(match.club).title)

    @admin.display(description=_("Opened or entered by"))
    def opened_by(self, match: Match) -> str:
        return player_link(match.opener, otherwise="-")

    @admin.display(description=_("points"))
    def scores(self, match: Match) -> str:
        return format_html_join(
            " · ", "{}&nbsp;{}", ((_name(row), signed(row.points)) for row in match.standings)
        )

    @admin.display(description=_("status"))
    def status(self, match: Match) -> str:
        marks = [*([gettext("Club table")] if match.club else []), *wording.marks(match)]
        return format_html_join(" ", "{}", zip(map(badge, marks)))


def _name(row: MatchPlayer) -> str:
    return player_link(row.player, otherwise=row.name)
