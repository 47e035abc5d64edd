from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils.translation import gettext_lazy as _

from accounts.forms import SignInForm
from chaguan.staff import views

_APP_ORDER = ["accounts", "tables", "archive", "clubs", "tournaments", "ledger", "ladders", "skill", "office"]


class StaffSignInForm(SignInForm, AdminAuthenticationForm):
    """With the rate limits and the bans of the players' own form."""

    error_messages = AdminAuthenticationForm.error_messages


class StaffSite(admin.AdminSite):
    site_header = site_title = _("Chaguan back office")
    index_title = _("Dashboard")
    index_template = "staff/dashboard.html"
    login_form = StaffSignInForm

    def get_urls(self) -> list[URLResolver | URLPattern]:
        return [path("pairs/", self.admin_view(views.pairs), name="pairs"), *super().get_urls()]

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        return super().index(request, views.dashboard_context(request) | (extra_context or {}))

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """In the order of a day's work, and with the report of pairs among the hands."""
        by_label = {app["app_label"]: app for app in super().get_app_list(request, app_label)}
        if "archive" in by_label:
            report = {"name": _("Suspicious pairs"), "admin_url": reverse("admin:pairs"), "view_only": True}
            by_label["archive"]["models"].append(report | {"object_name": "Pair"})
        return [by_label.pop(label) for label in _APP_ORDER if label in by_label] + list(by_label.values())
