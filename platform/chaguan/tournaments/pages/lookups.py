from collections.abc import Collection

from django.http import Http404, HttpRequest

from accounts.models import Player
from chaguan.clubs import access as clubs
from chaguan.tournaments import closing
from chaguan.tournaments.models import Tournament
from games.refusals import Refusal


def viewer(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def tournament_or_404(request: HttpRequest, tournament_id: str) -> Tournament:
    try:
        return closing.find(viewer(request), tournament_id)
    except Refusal:
        raise Http404 from None


def names_in(tournament: Tournament, player_ids: Collection[int]) -> dict[int, str]:
    """In a club's tournament, people go by their names in the club."""
    names = {player.pk: player.display_name for player in Player.objects.filter(pk__in=player_ids)}
    return names | (clubs.nicknames(tournament.club_id, player_ids) if tournament.club_id else {})
