"""A player's past hands, and the page of one hand."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST

from accounts.models import Player, is_public
from accounts.repeats import acts_once
from chaguan.archive import link_views, sharing
from chaguan.archive.link_views import viewer_of
from chaguan.archive.matches.queries import visible_matches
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


@cache_control(private=True, no_cache=True)
def hand_page(request: HttpRequest, hand_id: str) -> HttpResponse:
    viewer, key = viewer_of(request), request.GET.get("key", "")
    hand = visible_hands(viewer, key).filter(id=hand_id).first()
    if hand is None:
        return link_views.not_shown(
            request,
            gettext(
                "A private hand opens for its players and its club. Anyone else needs a link from a player, "
                "and this one may have been withdrawn."
            ),
        )
    context = _sharing(request, hand, key) | {
        "hand": hand,
        "replay": _replay(hand, request, key),
        "scores": " · ".join(f"{seat.name} {seat.points:+}" for seat in hand.seats.all()),
        "game_styles": static_if_any(f"{hand.game}/table.css"),
        "key_query": sharing.key_query(key),
        "shows_match": hand.match_id and visible_matches(viewer, key).filter(pk=hand.match_id).exists(),
    }
    return render(request, "archive/hand.html", context)


def _sharing(request: HttpRequest, hand: Hand, key: str) -> dict[str, Any]:
    viewer, is_public_hand = viewer_of(request), sharing.is_public(hand)
    if is_public_hand or sharing.may_withdraw(hand, viewer):
        path, has_key = sharing.shared_path(hand), bool(hand.share_key)
    else:
        # An onlooker passes on what they hold: a key to the match must not earn them one that outlasts it.
        has_key = bool(key) and visible_hands(None, key).filter(id=hand.id).exists()
        path = hand.get_absolute_url() + sharing.key_query(key if has_key else "")
    return link_views.link_context(request, hand, path) | {"is_public": is_public_hand, "has_key": has_key}


@acts_once
@require_POST
def change_link(request: HttpRequest, hand_id: str) -> HttpResponse:
    return link_views.change_link(request, get_object_or_404(visible_hands(viewer_of(request)), id=hand_id))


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
        "movesFor": hand.moves_for,
        "sheet": hand.sheet,
        "proof": hand.shown_proof,
        "positions": positions(hand),
        "tableScript": static_if_any(f"{hand.game}/table.js"),
        "dealScript": static_if_any(f"{hand.game}/deal.js"),
        "reviewUrl": reverse("api:review", args=[hand.id]) + sharing.key_query(key),
    }
