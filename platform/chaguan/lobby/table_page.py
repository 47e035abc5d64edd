"""The table's page, whose address is also the invitation to it."""

from io import BytesIO
from typing import Any

import segno
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import asdict

from accounts.guests import ensure_player
from accounts.models import Player
from chaguan.lobby import seating
from chaguan.lobby.table_setup import table_setup
from chaguan.tables import control
from chaguan.tables.models import Table
from chaguan.tables.models.chat import LONGEST_LINE
from chaguan.tables.storage.chat import PHRASES
from chaguan.tables.wording import explain
from chaguan.web.static import static_if_any
from games import registry
from games.refusals import Refusal


@require_safe
@never_cache
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    """A stranger gets the invitation. Merely fetching it, as chat apps do for previews, makes no guest."""
    found = _table_or_404(table_id)
    game, summary = registry.installed()[found.game], control.summary(found.pk)
    # Between hands, the terms that matter are those of the next deal.
    terms = asdict(found.room.terms()) if found.room and not summary["playing"] else summary["terms"]
    context: dict[str, Any] = {
        "game": game,
        "room": found.room,
        "table": summary,
        "terms": terms,
        "options": [(game.option_labels.get(name, name), value) for name, value in terms["options"].items()],
    }
    if not isinstance(request.user, Player):
        return render(request, "table/invitation.html", context)
    seated_at = seating.table_id_of(request.user)
    context |= {
        "link": _link(request, found),
        "other_table": seated_at if seated_at != found.pk else None,
        "phrases": PHRASES,
        "longest_line": LONGEST_LINE,
        "stylesheet": static_if_any(f"{game.slug}/table.css"),
        "setup": table_setup(request, found, seats=len(summary["seats"])),
    }
    return render(request, "table/table.html", context)


@require_POST
def sit(request: HttpRequest, table_id: str) -> HttpResponse:
    found = _table_or_404(table_id)
    try:
        seating.join_table(ensure_player(request), found.pk)
    except Refusal as refusal:
        messages.error(request, explain(refusal))
    return redirect("table", found.pk)


@require_POST
def watch(request: HttpRequest, table_id: str) -> HttpResponse:
    found = _table_or_404(table_id)
    ensure_player(request)
    return redirect("table", found.pk)


@require_safe
def qr_code(request: HttpRequest, table_id: str) -> HttpResponse:
    """A PNG, since WeChat reads a code out of a long-pressed picture only if it is a bitmap."""
    picture = BytesIO()
    code = segno.make_qr(_link(request, _table_or_404(table_id)), error="m")
    code.save(picture, kind="png", scale=8, dark="#2b2118")
    return HttpResponse(picture.getvalue(), content_type="image/png")


def _table_or_404(table_id: str) -> Table:
    found = Table.objects.select_related("room").filter(pk=table_id).first()
    if found is None or found.game not in registry.installed():
        raise Http404
    return found


def _link(request: HttpRequest, found: Table) -> str:
    return request.build_absolute_uri(reverse("table", args=[found.pk]))
