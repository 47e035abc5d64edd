"""A member's own settings and, for managers, the club's."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from accounts.repeats import acts_once
from chaguan.clubs import access, members, running, table_list
from chaguan.clubs.forms import NicknameForm, SettingsForm
from chaguan.clubs.models import Membership
from chaguan.clubs.views.base import for_members, page
from chaguan.clubs.views.people import rename
from chaguan.tables.wording import explain
from games.refusals import Refusal


@acts_once
@for_members
def settings(request: HttpRequest, membership: Membership) -> HttpResponse:
    club, player, deed = membership.club, membership.player, request.POST.get("do")
    own_name = NicknameForm(
        request.POST if deed == "rename" else None, initial={"nickname": membership.nickname}
    )
    form = SettingsForm(club, request.POST if deed == "save" else None)
    match deed:
        case "rename" if rename(request, membership, membership, own_name):
            return redirect(request.path)
        case "save" if access.manager(club.pk, player.pk) and form.is_valid():
            try:
                running.change_settings(club.pk, player, **form.changes())
            except Refusal as refusal:
                form.add_error(None, explain(refusal))
            else:
                messages.success(request, gettext("The club's settings are saved."))
                return redirect(club)
        case "new_code":
            running.change_code(club.pk, player, old=request.POST.get("code"))
            return redirect("club-invite", club.pk)
        case "leave":
            members.remove(club.pk, player, player)
            messages.success(request, gettext("You have left %(club)s.") % {"club": club})
            return redirect("clubs")
        case "close":
            running.close(club.pk, player)
            messages.success(request, gettext("%(club)s is closed.") % {"club": club})
            return redirect("clubs")
    presets = [table_list.as_table(preset) for preset in club.presets.order_by("pk")]
    return page(
        request, membership, "settings", "settings", form=form, nickname_form=own_name, presets=presets
    )
