"""The staff's roles, and the log of what they did."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from chaguan.staff import filters
from chaguan.staff.admin.base import RecordAdmin, StaffAdmin, staff_of
from chaguan.staff.cells import link, moment, player_link
from chaguan.staff.models import LogLine, Role
from chaguan.staff.roles import PERMISSIONS, permissions_named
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

    @admin.display(description=_("Staff"))
    def members(self, role: Role) -> str:
        return ", ".join(player.username for player in role.user_set.all())


@admin.register(LogLine)
class LogAdmin(RecordAdmin):
    list_display = fields = ("time", "staff", "subject", "action")
    list_display_links = None
    list_filter = [filters.when("action_time", _("time"))]
    search_fields = ["user__username", "object_repr", "change_message"]
    search_help_text = _("Any part of a name or a reason.")
    get_search_results = StaffAdmin.get_search_results
    ordering = ["-id"]
    export_heading = [_("time"), _("Staff"), _("Concerning"), _("What was done")]

    def export_rows(self, obj: LogLine) -> Iterator[Row]:
        yield obj.action_time, str(obj.user), obj.object_repr, self.action(obj)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return LogLine.objects.select_related("user", "content_type")

    @admin.display(description=_("time"))
    def time(self, entry: LogLine) -> str:
        return moment(entry.action_time)

    @admin.display(description=_("Staff"))
    def staff(self, entry: Any) -> str:
        return player_link(entry.user)

    @admin.display(description=_("Concerning"))
    def subject(self, entry: LogLine) -> str:
        url = None if entry.is_deletion() else entry.get_admin_url()
        return link(url, entry.object_repr) if url else entry.object_repr

    @admin.display(description=_("What was done"))
    def action(self, entry: LogLine) -> str:
        return entry.get_change_message() or entry.get_action_flag_display()
