"""What the admin's pages have in common: actions, panels, exports and a search along the indexes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.utils import unquote
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.views.decorators.debug import sensitive_post_parameters

from accounts.models import Player
from chaguan.staff.actions.base import StaffAction
from chaguan.staff.cells import Panel, worded
from chaguan.staff.exports import export
from chaguan.tables.wording import explain
from chaguan.web.spreadsheets import ROWS_A_CHUNK, Row
from games.refusals import Refusal

MOST_EXPORTED = 1_000_000  # a sheet in Excel holds little more
MOST_SEARCH_WORDS = 6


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

    def panels(self, request: HttpRequest, obj: Any) -> Iterable[Panel]:
        return ()

    def export_rows(self, obj: Any) -> Iterable[Row]:
        return ()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would let an address test any column, and so read a password's hash letter by letter.
        return any(lookup == getattr(each, "parameter_name", None) for each in self.list_filter)

    def get_urls(self) -> list[URLPattern]:
        action_view = self.admin_site.admin_view(sensitive_post_parameters()(self.action_view))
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
        return super().render_change_form(request, context, *args, **kwargs)

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        """Django's own names the fields but not their values, and an old fee or name is worth knowing."""
        if add or not form.changed_data:
            return super().construct_change_message(request, form, formsets, add)
        return "; ".join(
            f"{form[name].label}: {worded(form[name].initial)} → {worded(form.cleaned_data[name])}"
            for name in form.changed_data
        )

    def action_view(self, request: HttpRequest, object_id: str, slug: str) -> HttpResponse:
        action = self._find_action(request, object_id, slug)
        back = reverse(f"admin:{self._url_name('change')}", args=[object_id])
        if not action.applies():
            messages.warning(request, gettext("That is done already, or does not apply here."))
            return redirect(back)
        if action.is_valid():
            try:
                messages.success(request, action.perform())
                return redirect(f"admin:{self._url_name('changelist')}" if action.returns_to_list else back)
            except Refusal as refusal:
                action.add_error(None, explain(refusal))
        context = {"title": action.title, "action": action, "opts": self.opts, "back": back}
        return render(request, "staff/action.html", self.admin_site.each_context(request) | context)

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
        title = str(self.opts.verbose_name_plural)
        return export(
            request, f"{self.opts.app_label}-{self.opts.model_name}", title, self.export_heading, rows
        )

    def _exported(self, objects: QuerySet[Any], keys: Sequence[Any]) -> Iterator[Row]:
        # A query for each chunk, so that no cursor stays open while a slow client reads.
        for start in range(0, len(keys), ROWS_A_CHUNK):
            chunk = keys[start : start + ROWS_A_CHUNK]
            found = objects.in_bulk(chunk)
            for key in filter(found.__contains__, chunk):
                yield from self.export_rows(found[key])

    def _find_action(self, request: HttpRequest, object_id: str, slug: str) -> StaffAction[Any]:
        if not self.has_view_permission(request):
            raise PermissionDenied
        kind = next((action for action in self.object_actions if action.slug == slug), None)
        obj = self.get_object(request, unquote(object_id))
        if kind is None or obj is None:
            raise Http404
        action = kind(obj, staff_of(request), request.POST if request.method == "POST" else None)
        if not action.is_allowed():
            raise PermissionDenied
        return action

    def _url_name(self, page: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{page}"


class RecordAdmin(StaffAdmin):
    """For what is only looked at, or changed through actions. Not even a superuser can edit or delete it."""

    # Each word of a search is a player's whole name, or else the whole of one of `search_fields`.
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
        for word in search_term.split()[:MOST_SEARCH_WORDS]:
            if player := Player.objects.named(word).first():
                queryset = queryset.filter(**{self.player_field: player})
            else:
                queryset = queryset.filter(reduce(or_, (Q((field, word)) for field in self.search_fields)))
        return queryset, False
