"""The list of tournaments."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from chaguan.clubs import access as clubs
from chaguan.clubs.models import Membership, Role
from chaguan.tournaments import access
from chaguan.tournaments.pages.lookups import viewer

ROWS = 20


@require_safe
@never_cache
def tournaments(request: HttpRequest) -> HttpResponse:
    player, club = viewer(request), None
    visible = access.visible_to(player).select_related("club")
    if club_id := request.GET.get("club"):
        if (club := clubs.clubs_of(request.user.pk).filter(pk=club_id).first()) is None:
            raise Http404
        visible = visible.filter(club=club)
    closed = visible.exclude(closed_at=None).order_by("-closed_at", "-pk")
    managing = Membership.objects.current().filter(player=request.user.pk or 0, role=Role.MANAGER)
    context = {
        "club": club,
        "running": visible.filter(closed_at=None, day=None).order_by("opens_at", "pk"),
        "closed": Paginator(closed, ROWS).get_page(request.GET.get("page")),
        "managed_clubs": [each.club for each in managing.select_related("club").order_by("club__name", "pk")],
    }
    return render(request, "tournaments/list.html", context)
