"""What the pages of a hand and of a match have in common: the link for anyone, and turning outsiders away."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from accounts.devices import in_wechat
from accounts.models import Player
from chaguan.archive import sharing
from chaguan.tables.wording import explain
from games.refusals import Refusal


def viewer_of(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def player_or_404(request: HttpRequest) -> Player:
    if player := viewer_of(request):
        return player
    raise Http404


def link_context(request: HttpRequest, thing: sharing.Shareable, path: str | None) -> dict[str, Any]:
    """For link_form.html. `path` is the address to pass on, if there is one."""
    viewer = viewer_of(request)
    return {
        "link": request.build_absolute_uri(path) if path else None,
        "in_wechat": in_wechat(request),
        "may_share": not path and sharing.may_share(thing, viewer),
        "may_withdraw": bool(thing.share_key) and sharing.may_withdraw(thing, viewer),
    }


def change_link(request: HttpRequest, thing: sharing.Shareable) -> HttpResponse:
    player = player_or_404(request)
    try:
        if "withdraw" in request.POST:
            sharing.withdraw(thing, player)
            messages.success(request, gettext("The link is withdrawn, and no longer opens anything."))
        else:
            sharing.share(thing, player)
    except Refusal as refusal:
        messages.error(request, explain(refusal))
    # With the key, since WeChat's own menu forwards the address that is open.
    path = sharing.shared_path(thing)
    return redirect(f"{path}#link" if path else thing)


def not_shown(request: HttpRequest, reason: str) -> HttpResponse:
    """The same whether or not the thing exists."""
    return render(request, "archive/not_shown.html", {"reason": reason}, status=404)
