"""An organiser's pages: making a tournament, ending it, and ending its weekly run."""

from hashlib import sha256

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import ratelimits
from accounts.models import Player
from chaguan.clubs.models import Club
from chaguan.lobby.listing import game_or_404
from chaguan.tables.wording import explain
from chaguan.tournaments import access, closing, creating
from chaguan.tournaments.forms import TournamentForm
from chaguan.tournaments.models import Tournament, zone_of
from chaguan.tournaments.pages.lookups import tournament_or_404, viewer
from games.refusals import Refusal


@login_required
@never_cache
def new_tournament(request: HttpRequest, game: str) -> HttpResponse:
    player = viewer(request)
    assert player
    try:
        club = access.club_to_organise_for(player, request.GET.get("club") or None)
    except Refusal as refusal:
        raise (Http404 if refusal.code == "not_found" else PermissionDenied) from None
    with timezone.override(zone_of(club)):
        form = TournamentForm(game_or_404(game), request.POST or None)
        if form.is_valid():
            ratelimits.spend("new_tournament_by_player", player.pk)
            try:
                return redirect(_create_once(player, club, form))
            except Refusal as refusal:
                form.add_error(None, explain(refusal))
        return render(request, "tournaments/new.html", {"form": form, "game": form.game, "club": club})


@require_POST
def close(request: HttpRequest, pk: str) -> HttpResponse:
    tournament = _organised(request, pk)
    closing.close(tournament)
    return redirect(tournament)


@require_POST
def stop_repeating(request: HttpRequest, pk: str) -> HttpResponse:
    tournament = _organised(request, pk)
    creating.stop_repeating(tournament)
    return redirect(tournament)


def _create_once(player: Player, club: Club | None, form: TournamentForm) -> Tournament:
    """Its id follows from the form, so the same form sent twice finds the first one's."""
    tournament_id = sha256(f"{player.pk} {form.cleaned_data!r}".encode()).hexdigest()[:20]
    wishes = {name: value for name, value in form.other_data().items() if name != "submission"}
    try:
        return creating.create(
            player,
            id=tournament_id,
            game=form.game.slug,
            club=club.pk if club else None,
            options=form.options(),
            **wishes,
        )
    except IntegrityError:
        return Tournament.objects.get(pk=tournament_id)


def _organised(request: HttpRequest, tournament_id: str) -> Tournament:
    tournament = tournament_or_404(request, tournament_id)
    if not access.organises(viewer(request), tournament):
        raise PermissionDenied
    return tournament
