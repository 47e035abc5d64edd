from collections.abc import Iterator

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from chaguan.staff import filters
from chaguan.staff.actions.reports import BanAuthor, Dismiss, MuteAuthor
from chaguan.staff.admin.base import RecordAdmin
from chaguan.staff.cells import Panel, badge, moment, player_link
from chaguan.tables.models import ChatLine, Report

LINES_SHOWN = 20


def chat_panel(lines: QuerySet[ChatLine], marked: ChatLine | None = None) -> Panel:
    rows = [
        (
            moment(line.said_at),
            player_link(line.player),
            format_html("<mark>{}</mark>", line.text) if line == marked else line.text,
        )
        for line in lines.select_related("player").order_by("-id")[:LINES_SHOWN]
    ]
    return Panel(_("Chat at the table"), [_("time"), _("player"), _("text")], rows[::-1])


def _states() -> filters.Options:
    return {"waiting": (_("To handle"), Q(handled=False)), "handled": (_("Handled"), Q(handled=True))}


@admin.register(Report)
class ReportAdmin(RecordAdmin):
    list_display = fields = ("text", "author", "reported_by", "time", "status")
    list_filter = [filters.choice("status", _("status"), _states), filters.when("reported_at", _("time"))]
    player_field, search_fields = "line__player", ["line__text__icontains"]
    search_help_text = _("The author's whole name, or a part of the text.")
    ordering = ["handled", "-id"]
    object_actions = [MuteAuthor, BanAuthor, Dismiss]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return Report.objects.select_related("line__player", "reporter")

    def panels(self, request: HttpRequest, obj: Report) -> Iterator[Panel]:
        said = ChatLine.objects.filter(table=obj.line.table_id)
        after = (
            said.filter(id__gte=obj.line_id).order_by("id").values_list("id", flat=True)[: LINES_SHOWN // 4]
        )
        yield chat_panel(said.filter(id__lte=max(after)), marked=obj.line)

    @admin.display(description=_("text"))
    def text(self, report: Report) -> str:
        return report.line.text

    @admin.display(description=_("author"))
    def author(self, report: Report) -> str:
        return player_link(report.line.player)

    @admin.display(description=_("reported by"))
    def reported_by(self, report: Report) -> str:
        return player_link(report.reporter)

    @admin.display(description=_("time"))
    def time(self, report: Report) -> str:
        return moment(report.reported_at)

    @admin.display(description=_("status"))
    def status(self, report: Report) -> str:
        return badge(_("Handled")) if report.handled else badge(_("To handle"), alarming=True)
