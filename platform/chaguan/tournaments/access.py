"""Who may see, make and end a tournament."""

from django.db.models import Q, QuerySet

from accounts.models import Player
from chaguan.clubs import access as clubs
from chaguan.clubs.models import Club
from chaguan.tournaments.models import Tournament
from games.refusals import N_, Refusal


def visible_to(viewer: Player | None) -> QuerySet[Tournament]:
    """The site's are for everyone, and a club's for its members."""
    own_clubs = clubs.club_ids_of(viewer.pk if viewer else None)
    return Tournament.objects.filter(Q(club=None) | Q(club__in=own_clubs))


def club_to_organise_for(player: Player, club_id: str | None) -> Club | None:
    """None is the whole site. Refused unless they may make a tournament there."""
    if club_id is not None:
        return clubs.manager(club_id, player.pk).club
    if not player.is_staff:
        message = N_("Only staff can hold a tournament for the whole site. You can hold one in your club.")
        raise Refusal("not_allowed", message)
    return None


def organises(player: Player | None, tournament: Tournament) -> bool:
    if player is None or not player.is_active:
        return False
    if tournament.club_id:
        return clubs.role_of(tournament.club_id, player.pk) == "manager"
    return player.is_staff and (
        tournament.creator_id == player.pk or player.has_perm("tournaments.change_tournament")
    )


def check_organiser(player: Player | None, tournament: Tournament) -> None:
    if not organises(player, tournament):
        raise Refusal("not_allowed", N_("Only the tournament's organisers can do that."))
