from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from chaguan.site.models import Invitation, Settings, usable
from chaguan.staff import filters
from chaguan.staff.actions.site import Withdraw
from chaguan.staff.admin.base import RecordAdmin, staff_of
from chaguan.staff.cells import Panel, badge, moment, page_of, player_link
from chaguan.staff.forms.site import InvitationForm

PLAYERS_SHOWN = 200
_USABLE = pgettext_lazy("sign-up", "Usable")


def _states() -> filters.Options:
    return {"usable": (_USABLE, usable()), "spent": (pgettext_lazy("sign-up", "No longer usable"), ~usable())}


@admin.register(Invitation)
class InvitationAdmin(RecordAdmin):
    list_display = ["shown_code", "note", "used", "until", "status"]
    list_filter = [filters.choice("status", _("status"), _states)]
    player_field, search_fields = "players", ["note__icontains"]
    search_help_text = _("A part of the note, or of an invited player's name.")
    ordering = ["-id"]
    form = InvitationForm
    change_form_template = "staff/invitation.html"
    object_actions = [Withdraw]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return staff_of(request).has_perm("site.add_invitation")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        return Invitation.objects.select_related("made_by")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return (
            ["shown_code", "note", "used", "until", "status", "maker"]
            if obj
            else ["note", "most_uses", "days"]
        )

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["show_save_and_continue"] = context["show_save_and_add_another"] = False
        if (invitation := context["original"]) and invitation.is_usable:
            context["link"] = request.build_absolute_uri(f"{reverse('sign-up')}?invitation={invitation.code}")
        context["is_unneeded"] = Settings.stored().sign_up != Settings.SignUp.INVITATION
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Invitation, form: Any, change: bool) -> None:
        obj.made_by = staff_of(request)
        super().save_model(request, obj, form, change)

    def response_add(
        self, request: HttpRequest, obj: Invitation, post_url_continue: Any = None
    ) -> HttpResponse:
        messages.success(request, gettext("The invitation is ready. Send its link or its code."))
        return redirect(page_of(obj))

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Whoever makes one must be able to read its code."""
        return super().has_view_permission(request, obj) or self.has_add_permission(request)

    def panels(self, request: HttpRequest, obj: Invitation) -> Iterator[Panel]:
        rows = [(player_link(player),) for player in obj.players.order_by("-pk")[:PLAYERS_SHOWN]]
        yield Panel(_("Accounts that it has made"), [_("player")], rows)

    @admin.display(description=_("Invitation code"))
    def shown_code(self, invitation: Invitation) -> str:
        return format_html("<code>{}</code>", invitation.shown_code)

    @admin.display(description=pgettext_lazy("sign-up", "used"))
    def used(self, invitation: Invitation) -> str:
        return f"{invitation.uses} / {invitation.most_uses}"

    @admin.display(description=_("Until"))
    def until(self, invitation: Invitation) -> str:
        return moment(invitation.expires_at) if invitation.expires_at else "-"

    @admin.display(description=_("made by"))
    def maker(self, invitation: Invitation) -> str:
        return player_link(invitation.made_by, "-")

    @admin.display(description=_("status"))
    def status(self, invitation: Invitation) -> str:
        if invitation.is_usable:
            return badge(_USABLE)
        if invitation.withdrawn:
            return badge(pgettext_lazy("sign-up", "Withdrawn"), alarming=True)
        if invitation.uses < invitation.most_uses:
            return badge(pgettext_lazy("sign-up", "Run out"), alarming=True)
        return badge(pgettext_lazy("sign-up", "Used up"), alarming=True)
