"""The ledger and the ladders, which are only read here. Corrections start from a player or a hand."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from chaguan.ladders.models import Change, Standing
from chaguan.ladders.periods import Period
from chaguan.ledger.models import Entry
from chaguan.staff import filters
from chaguan.staff.admin.base import RecordAdmin
from chaguan.staff.cells import hand_link, moment, player_link, signed
from chaguan.staff.days import days_ago
from chaguan.tables.wording import game_name
from chaguan.web.spreadsheets import Row


class BookAdmin(RecordAdmin):
    list_display_links = None  # a row says all that there is
    player_field = "player"
    search_help_text = _("A part of a player's name, or a hand's id.")
    ordering = ["-id"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.list_display

    @admin.display(description=_("time"))
    def time(self, row: Entry | Change) -> str:
        return moment(row.at)

    @admin.display(description=_("player"))
    def whose(self, row: Entry | Change | Standing) -> str:
        return player_link(row.player, otherwise=gettext("(the house)"))

    @admin.display(description=_("game"))
    def game_played(self, row: Change | Standing) -> str:
        return game_name(row.game)


def _accounts() -> filters.Options:
    return {"players": (_("Players"), Q(player__isnull=False)), "house": (_("(the house)"), Q(player=None))}


@admin.register(Entry)
class EntryAdmin(BookAdmin):
    list_display = ["time", "whose", "kind", "coins", "balance", "hand", "reason", "staff"]
    list_filter = [
        filters.choice("account", _("Account"), _accounts),
        filters.when("at", _("time")),
        filters.kind(Entry.Kind),
    ]
    search_fields = ["transfer__hand_id"]
    export_heading = [
        _("time"),
        _("player"),
        _("kind"),
        _("coins"),
        _("balance"),
        _("hand"),
        _("reason"),
        _("booked by"),
        _("transfer"),
    ]

    def export_rows(self, obj: Entry) -> Iterator[Row]:
        whose, transfer = str(obj.player or gettext("(the house)")), obj.transfer
        notes = transfer.hand_id, transfer.reason, self.staff(obj), transfer.pk
        yield obj.at, whose, obj.get_kind_display(), obj.amount, obj.balance, *notes

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return Entry.objects.select_related("player", "transfer__staff")

    @admin.display(description=_("coins"))
    def coins(self, entry: Entry) -> str:
        return signed(entry.amount)

    @admin.display(description=_("hand"))
    def hand(self, entry: Entry) -> str:
        return hand_link(entry.transfer.hand_id)

    @admin.display(description=_("reason"))
    def reason(self, entry: Entry) -> str:
        return entry.transfer.reason

    @admin.display(description=_("booked by"))
    def staff(self, entry: Entry) -> str:
        return str(entry.transfer.staff or "")


@admin.register(Change)
class ChangeAdmin(BookAdmin):
    list_display = ["time", "whose", "game_played", "kind", "step", "total", "hand", "reason", "staff"]
    list_filter = [filters.GAME, filters.when("at", _("time")), filters.kind(Change.Kind)]
    search_fields = ["hand_id"]
    export_heading = [
        _("time"),
        _("player"),
        _("game"),
        _("kind"),
        _("points"),
        _("points after"),
        _("hand"),
        _("reason"),
        _("booked by"),
    ]

    def export_rows(self, obj: Change) -> Iterator[Row]:
        what = obj.at, obj.player.username, game_name(obj.game), obj.get_kind_display()
        yield *what, obj.points, obj.total, obj.hand_id, obj.reason, str(obj.staff or "")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Change]:
        return Change.objects.select_related("player", "staff")

    @admin.display(description=_("points"))
    def step(self, change: Change) -> str:
        return signed(change.points)

    @admin.display(description=_("hand"))
    def hand(self, change: Change) -> str:
        return hand_link(change.hand_id)


def _periods() -> filters.Options:
    """The past week and month too, since prizes are given out after the end."""
    today = days_ago(0)
    periods = {period.key(): period.label for period in Period} | {
        Period.MONTH.key(days_ago(today.day)): gettext("Last month"),
        Period.WEEK.key(days_ago(7)): gettext("Last week"),
    }
    return {key: (label, Q(period=key)) for key, label in periods.items()}


@admin.register(Standing)
class StandingAdmin(BookAdmin):
    list_display = ["whose", "game_played", "points", "hands", "wins", "escapes"]
    list_filter = [filters.GAME, filters.choice("period", _("period"), _periods, default=Period.ALL.key())]
    search_fields = ["game"]
    search_help_text = _("Any part of a name.")
    ordering = ["-points", "player_id"]
    sortable_by = ["points", "hands", "wins", "escapes"]
    export_heading = [
        _("player"),
        _("game"),
        _("period"),
        _("points"),
        _("Hands played"),
        _("wins"),
        _("escapes"),
    ]

    def export_rows(self, obj: Standing) -> Iterator[Row]:
        yield (
            obj.player.username,
            game_name(obj.game),
            obj.period,
            obj.points,
            obj.hands,
            obj.wins,
            obj.escapes,
        )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Standing]:
        return Standing.objects.select_related("player")
