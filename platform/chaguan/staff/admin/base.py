"""What the admin's pages have in common: actions, panels, exports, the log, and forms that undo nothing."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import ADDITION, DELETION, LogEntry
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.utils import unquote
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.functional import lazy
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts.models import Player
from chaguan.staff import log, searching
from chaguan.staff.actions.base import StaffAction
from chaguan.staff.actions.page import ActionPage
from chaguan.staff.cells import Panel, moment, page_of, player_link
from chaguan.staff.exports import export
from chaguan.stale_forms import MergingForm, worded
from chaguan.web.spreadsheets import ROWS_A_CHUNK, Row

MOST_EXPORTED = 1_000_000  # a sheet in Excel holds little more
LOG_LINES_SHOWN = 10


def staff_of(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)
    return request.user


class StaffAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    change_form_template = "staff/object.html"
    change_list_template = "staff/list.html"
    actions: Any = None
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    view_on_site = False

    object_actions: Sequence[type[StaffAction[Any]]] = ()
    export_heading: Row = ()
    exports_times = True

    def panels(self, request: HttpRequest, obj: Any) -> Iterable[Panel]:
        return ()

    def export_rows(self, obj: Any) -> Iterable[Row]:
        return ()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would let an address test any column, and so read a password's hash letter by letter.
        return any(lookup == getattr(each, "parameter_name", None) for each in self.list_filter)

    def get_urls(self) -> list[URLPattern]:
        action_view = sensitive_post_parameters()(self.action_view)
        action_view = self.admin_site.admin_view(action_view, knows_repeats=True)  # type: ignore[call-arg]
        return [
            path("export/", self.admin_site.admin_view(self.export_view), name=self._url_name("export")),
            path("<object_id>/do/<slug>/", action_view, name=self._url_name("action")),
            *super().get_urls(),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = capfirst(self.opts.verbose_name_plural)  # Django says "Select a ... to change"
        return super().changelist_view(request, {"title": title} | (extra_context or {}))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if obj := context["original"]:
            object_actions = (action(obj, staff_of(request)) for action in self.object_actions)
            context["object_actions"] = [
                action for action in object_actions if action.is_allowed() and action.applies()
            ]
            context["panels"] = list(self.panels(request, obj))
            if staff_of(request).has_perm("office.view_logline"):
                context["panels"].append(_log_panel(request, obj, LOG_LINES_SHOWN))
        return super().render_change_form(request, context, *args, **kwargs)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        """Django would show the log to whoever may see the row."""
        if not staff_of(request).has_perm("office.view_logline"):
            raise PermissionDenied
        obj = self.viewed_object(request, object_id)
        context = {"title": _("History"), "subject": obj, "opts": self.opts, "back": page_of(obj)}
        context["panel"] = _log_panel(request, obj)
        return render(request, "staff/history.html", self.admin_site.each_context(request) | context)

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> Any:
        if request.method != "POST" or object_id is None:
            return super().changeform_view(request, object_id, *args, **kwargs)
        with transaction.atomic():
            # Of two saves in the same moment, the second must merge with the first.
            if obj := self.get_object(request, unquote(object_id)):
                self.model._base_manager.select_for_update(no_key=True).filter(pk=obj.pk).first()
            return super().changeform_view(request, object_id, *args, **kwargs)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        return type(form.__name__, (MergingForm, form), {}) if obj else form

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        """Django's own names the fields but not their values, and an old fee or name is worth knowing."""
        if add:
            return _("Added.")

        def changes() -> str:
            # Made anew for each language, since a form's labels and choices need not be lazy.
            kind = self.get_form(request, form.instance, change=True, fields=list(form.fields))
            shown = kind(instance=form.instance)
            return "; ".join(
                f"{shown[name].label}: {worded(shown.fields[name], form[name].initial)}"
                f" → {worded(shown.fields[name], form.cleaned_data[name])}"
                for name in form.changed_data
            )

        return lazy(changes, str)() if form.changed_data else _("No fields changed.")

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> LogEntry:
        return log.record(staff_of(request), obj, message, ADDITION)

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> LogEntry:
        return log.record(staff_of(request), obj, message)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> list[LogEntry]:
        return [log.record(staff_of(request), obj, "", DELETION) for obj in queryset]

    def viewed_object(self, request: HttpRequest, object_id: str) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if obj := self.get_object(request, unquote(object_id)):
            return obj
        raise Http404

    def action_view(self, request: HttpRequest, object_id: str, slug: str) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        for kind in self.object_actions:
            if kind.slug == slug:
                return ActionPage(request, self, kind, object_id).respond()
        raise Http404

    def export_view(self, request: HttpRequest) -> HttpResponseBase:
        """The list as it is searched, filtered and sorted, but whole."""
        if not (self.export_heading and self.has_view_permission(request)):
            raise PermissionDenied
        try:
            listed = self.get_changelist_instance(request)
        except IncorrectLookupParameters:
            raise BadRequest from None
        if listed.result_count > MOST_EXPORTED:
            messages.error(
                request, gettext("That is too many rows for a spreadsheet. Narrow the list first.")
            )
            return redirect(f"admin:{self._url_name('changelist')}")
        rows = self._exported(self.get_queryset(request), list(listed.queryset.values_list("pk", flat=True)))
        name, title = f"{self.opts.app_label}-{self.opts.model_name}", self.opts.verbose_name_plural
        return export(request, name, title, self.export_heading, rows, has_times=self.exports_times)

    def _exported(self, objects: QuerySet[Any], keys: Sequence[Any]) -> Iterator[Row]:
        # A query for each chunk, so that no cursor stays open while a slow client reads.
        for start in range(0, len(keys), ROWS_A_CHUNK):
            chunk = keys[start : start + ROWS_A_CHUNK]
            found = objects.in_bulk(chunk)
            for key in filter(found.__contains__, chunk):
                yield from self.export_rows(found[key])

    def _url_name(self, page: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{page}"


class RecordAdmin(StaffAdmin):
    """For what is only looked at, or changed through actions. Not even a superuser can edit or delete it."""

    # Each word of a search is a part of a player's name, or else fits one of `search_fields`.
    player_field: str
    sortable_by = []

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return searching.narrowed(queryset, search_term, self.player_field, self.search_fields), False


def _log_panel(request: HttpRequest, obj: Any, most: int | None = None) -> Panel:
    lines = log.lines_for(staff_of(request)).filter(log.about(obj))[:most]
    rows = [(moment(line.action_time), player_link(line.user), log.what_was_done(line)) for line in lines]
    return Panel(_("Staff log"), [_("time"), _("Staff"), _("What was done")], rows)
