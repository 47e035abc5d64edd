"""The staff's roles, and the log of what they did."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from chaguan.staff import filters, log, searching
from chaguan.staff.admin.base import RecordAdmin, StaffAdmin, staff_of
from chaguan.staff.cells import link, moment, player_link
from chaguan.staff.models import LogLine, Role
from chaguan.staff.roles import PERMISSIONS, holds_a_role, permissions_named
from chaguan.web.spreadsheets import Row


class RoleForm(forms.ModelForm):  # type: ignore[type-arg]
    """Offers the permissions that the admin uses, in words, in place of Django's list of all of them."""

    may = forms.MultipleChoiceField(
        label=_("Members may"),
        choices=PERMISSIONS.items(),
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text=_("To act on something, they must also be able to see it."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            held = self.instance.permissions.values_list("content_type__app_label", "codename")
            self.initial["may"] = [name for name in map(".".join, held) if name in PERMISSIONS]


# Django's own page for groups may not be registered yet, depending on the order of the apps.
import_module("django.contrib.auth.admin")
admin.site.unregister(Group)


@admin.register(Role)
class RoleAdmin(StaffAdmin):
    form = RoleForm
    fields = ["name", "may"]
    list_display = ["name", "members"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return staff_of(request).is_superuser

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return Role.objects.prefetch_related("user_set")

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        form.instance.permissions.set(permissions_named(form.cleaned_data["may"]))

    def delete_model(self, request: HttpRequest, obj: Role) -> None:
        members = list(obj.user_set.all())
        super().delete_model(request, obj)
        for member in members:
            member.is_staff = holds_a_role(member)
            member.save(update_fields=["is_staff"])

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its members, in place of Django's list of rows in the tables that link them."""
        (role,) = objs
        members = [gettext("%(name)s loses this role.") % {"name": each} for each in role.user_set.all()]
        return [str(role), members], {self.opts.verbose_name_plural: 1}, set(), []

    @admin.display(description=_("Staff"))
    def members(self, role: Role) -> str:
        return format_html_join(", ", "{}", ([player_link(player)] for player in role.user_set.all()))


@admin.register(LogLine)
class LogAdmin(RecordAdmin):
    list_display = fields = ("time", "staff", "concerning", "action")
    list_display_links = None
    list_filter = [filters.when("action_time", _("time"))]
    search_fields = ["subject", "text"]
    search_help_text = _("Any part of a name or a reason.")
    ordering = ["-id"]
    export_heading = [_("time"), _("Staff"), _("Concerning"), _("What was done")]

    def export_rows(self, obj: Any) -> Iterator[Row]:
        yield obj.action_time, str(obj.user), obj.subject, self.action(obj)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return log.lines_for(staff_of(request))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        for word, players in searching.words_in(search_term):
            keys = players.values(key=Cast("pk", TextField()))
            by_or_about = Q(user__in=players) | Q(content_type__model="player", object_id__in=keys)
            queryset = queryset.filter(by_or_about | Q(subject__icontains=word) | Q(text__icontains=word))
        return queryset, False

    @admin.display(description=_("time"))
    def time(self, entry: LogLine) -> str:
        return moment(entry.action_time)

    @admin.display(description=_("Staff"))
    def staff(self, entry: Any) -> str:
        return player_link(entry.user)

    @admin.display(description=_("Concerning"))
    def concerning(self, entry: Any) -> str:
        url = None if entry.is_deletion() else entry.get_admin_url()
        return link(url, entry.subject) if url else str(entry.subject)

    @admin.display(description=_("What was done"))
    def action(self, entry: LogLine) -> str:
        return log.what_was_done(entry)
