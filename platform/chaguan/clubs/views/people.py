"""The list of members, and one member's page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts.repeats import acts_once
from chaguan.clubs import members, roster
from chaguan.clubs.forms import NicknameForm
from chaguan.clubs.models import INSIDE, Membership, Role
from chaguan.clubs.totals import reading
from chaguan.clubs.views.base import for_members, page
from chaguan.clubs.views.results import Period
from chaguan.tables.wording import explain
from games.refusals import Refusal


@require_safe
@for_members
def everyone(request: HttpRequest, membership: Membership) -> HttpResponse:
    context = {"people": roster.everyone(membership.club), "applicants": roster.applicants(membership)}
    return page(request, membership, "members", "members", **context)


@acts_once
@for_members
def member(request: HttpRequest, membership: Membership, player_id: int) -> HttpResponse:
    club, deed = membership.club, request.POST.get("do")
    if deed in ("approve", "refuse"):
        members.answer(club.pk, membership.player, player_id, approved=deed == "approve")
        return redirect("club-members" if request.GET.get("from") == "members" else "club", club.pk)
    other = roster.known_member(club, player_id)
    form = NicknameForm(request.POST if deed == "rename" else None, initial={"nickname": other.nickname})
    if rename(request, membership, other, form):
        return redirect(request.path)
    if deed and deed != "rename":
        _manage(membership, other, deed)
        return redirect("club-members", club.pk)
    period = Period(request, club, usual="all")
    days = period.since, period.until
    may_rename = membership.manages and other.role in INSIDE
    context = {
        "other": other,
        "period": period,
        "total": period.is_valid and next(iter(reading.totals(club, *days, only=[player_id])), None),
        "rivals": period.is_valid and reading.head_to_head(club, player_id, *days),
        "nickname_form": form,
        "may_rename": may_rename,
        "may_manage": may_rename and other != membership and (membership.owns or not other.manages),
    }
    return page(request, membership, "member", "members", **context)


def rename(request: HttpRequest, by: Membership, whom: Membership, form: NicknameForm) -> bool:
    """Whether the form was sent, and is saved."""
    if not form.is_valid():
        return False
    try:
        members.set_nickname(by.club_id, by.player, whom.player, form.cleaned_data["nickname"])
    except Refusal as refusal:
        if refusal.code not in ("name_taken", "muted"):
            raise
        form.add_error("nickname", explain(refusal))
        return False
    messages.success(request, gettext("The nickname is saved. It shows from the next table on."))
    return True


def _manage(by: Membership, whom: Membership, deed: str) -> None:
    if whom.role not in INSIDE:  # they left after the page was drawn, and may be asking to come back
        return
    who = by.club_id, by.player, whom.player
    match deed:
        case "appoint":
            members.set_role(*who, Role.MANAGER)
        case "dismiss":
            members.set_role(*who, Role.MEMBER)
        case "hand_over" if not whom.owns:
            members.hand_over(*who)
        case "remove":
            members.remove(*who)
