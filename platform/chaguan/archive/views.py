"""A player's past hands, and the page of one hand."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from accounts.models import Player, is_public
from chaguan.archive.matches.sharing import key_query
from chaguan.archive.models import Hand
from chaguan.archive.queries import Selection, find_hands, visible_hands
from chaguan.archive.replays import positions
from chaguan.web.static import static_if_any
from games import registry

HISTORY_ROWS = 20


def history_page(request: HttpRequest, username: str) -> HttpResponse:
    game, before = request.GET.get("game") or None, request.GET.get("before", "")
    if game not in (None, *registry.installed()):
        raise Http404
    player = get_object_or_404(Player.objects.named(username), is_public())
    last_seen = get_object_or_404(Hand, id=before) if before else None
    hands = find_hands(Selection(viewer_of(request), player, game), last_seen, HISTORY_ROWS + 1)
    rows = [
        (hand, next(seat for seat in hand.seats.all() if seat.player_id == player.pk))
        for hand in hands[:HISTORY_ROWS]
    ]
    older = hands[HISTORY_ROWS - 1].id if len(hands) > HISTORY_ROWS else None
    context = {"player": player, "game": game, "rows": rows, "older": older}
    return render(request, "archive/history.html", context)


def hand_page(request: HttpRequest, hand_id: str) -> HttpResponse:
    key = request.GET.get("key", "")
    hand = get_object_or_404(visible_hands(viewer_of(request), key), id=hand_id)
    context = {
        "hand": hand,
        "replay": _replay(hand, request, key),
        "game_styles": static_if_any(f"{hand.game}/table.css"),
        "key_query": key_query(key),
    }
    return render(request, "archive/hand.html", context)


def _replay(hand: Hand, request: HttpRequest, key: str) -> dict[str, Any]:
    """What the page's script needs: the `Replay` of static/archive/replay.js."""
    seats = hand.seats.all()
    viewer = viewer_of(request)
    return {
        "players": [{"name": seat.name, "bot": seat.player is None} for seat in seats],
        "seat": next((seat.index for seat in seats if viewer and seat.player == viewer), None),
        "options": hand.record["options"],
        "deal": hand.record["deal"],
        "actions": hand.record["actions"],
        "sheet": hand.sheet,
        "proof": hand.shown_proof,
        "positions": positions(hand),
        "tableScript": static_if_any(f"{hand.game}/table.js"),
        "dealScript": static_if_any(f"{hand.game}/deal.js"),
        "reviewUrl": reverse("api:review", args=[hand.id]) + key_query(key),
    }


def viewer_of(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None
