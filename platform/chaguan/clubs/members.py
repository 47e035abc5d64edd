"""Starting a club, joining it, and changing who belongs."""

from django.db import transaction
from django.utils import timezone

from accounts.access import announce_change
from accounts.models import Player
from chaguan.clubs import access, codes, limits, signals
from chaguan.clubs.models import INSIDE, Club, Membership, Role
from chaguan.clubs.organiser import open_tables
from chaguan.tables import control
from games.refusals import N_, Refusal


@transaction.atomic
def start_club(player: Player, name: str) -> Club:
    _lock(player)
    _check_can_own(player)
    _check_can_join(player)
    club = Club.objects.create(name=name, code=codes.new_code(), owner=player)
    Membership.objects.create(club=club, player=player, role=Role.MANAGER)
    return club


@transaction.atomic
def join(player: Player, club: Club) -> Membership:
    """Makes them a member or an applicant. Asking again changes nothing."""
    club = access.lock(club.pk)
    membership = club.memberships.filter(player=player).first()
    if membership and membership.role != Role.REMOVED:
        return membership
    _lock(player)
    _check_can_join(player)
    _check_room(club)
    role = Role.PENDING if club.needs_approval or membership else Role.MEMBER
    if role == Role.PENDING and club.memberships.filter(role=role).count() >= limits.APPLICANTS:
        message = N_("%(most)d people are waiting to join this club. Ask a manager to answer them first.")
        raise Refusal("club_full", message, most=limits.APPLICANTS)
    fields = {"role": role, "joined_at": timezone.now()}
    return Membership.objects.update_or_create(club=club, player=player, defaults=fields)[0]


@transaction.atomic
def set_role(club_id: str, by: Player, player: Player, role: str) -> Membership:
    """Approves an applicant, appoints a manager, or makes one an ordinary member again."""
    club = access.lock(club_id)
    manager = access.manager(club_id, by.pk)
    membership = _applicant_or_member(club, player)
    if membership.role == role:
        return membership
    _check_outranks(manager, membership)
    if membership.role == Role.PENDING:
        _check_room(club)
        membership.joined_at = timezone.now()
    membership.role = role
    membership.save(update_fields=["role", "joined_at"])
    announce_change(player.pk)
    return membership


@transaction.atomic
def remove(club_id: str, by: Player, player: Player) -> None:
    """Removes a member or refuses an applicant. Done to oneself, it is leaving, or no longer asking."""
    club = access.lock(club_id)
    if by == player:
        membership = club.memberships.filter(player=player).exclude(role=Role.REMOVED).first()
        if membership is None:
            raise access.no_such_club()
        _check_not_owner(membership)
    else:
        manager = access.manager(club_id, by.pk)
        membership = _applicant_or_member(club, player)
        _check_outranks(manager, membership)
    end_membership(membership, may_return=by == player and membership.role in INSIDE)


def end_membership(membership: Membership, *, may_return: bool = False) -> None:
    """Without `may_return`, they need approval to come back. A bot finishes their hand."""
    club_id, player_id, was_inside = membership.club_id, membership.player_id, membership.role in INSIDE
    if may_return:
        membership.delete()
    else:
        membership.role, membership.nickname = Role.REMOVED, ""
        membership.save(update_fields=["role", "nickname"])
    if not was_inside:
        return
    if table := open_tables(club_id).filter(seats__player=player_id).first():
        control.release_seat(table.pk, player_id)
    announce_change(player_id)
    signals.member_left.send(Club, club_id=club_id, player_id=player_id)


@transaction.atomic
def hand_over(club_id: str, by: Player, player: Player) -> None:
    """The old owner stays on as a manager."""
    club = access.lock(club_id)
    access.owner(club_id, by.pk)
    set_owner(club, player)


def set_owner(club: Club, player: Player) -> None:
    if player.pk == club.owner_id:
        return
    if access.role_of(club.pk, player.pk) is None:
        raise _no_such_member()
    _lock(player)
    _check_can_own(player)
    club.memberships.filter(player=player).update(role=Role.MANAGER)
    club.owner = player
    club.save(update_fields=["owner"])
    announce_change(player.pk)


def _applicant_or_member(club: Club, player: Player) -> Membership:
    if membership := club.memberships.filter(player=player).exclude(role=Role.REMOVED).first():
        return membership
    raise _no_such_member()


def _no_such_member() -> Refusal:
    return Refusal("not_found", N_("Nobody of that name is in the club."))


def _check_outranks(manager: Membership, other: Membership) -> None:
    _check_not_owner(other)
    if other.manages and not (manager.owns or manager == other):
        raise Refusal("not_allowed", N_("Only the club's owner can dismiss a manager."))


def _check_not_owner(membership: Membership) -> None:
    if membership.owns:
        raise Refusal("not_allowed", N_("The owner must first hand the club over, or close it."))


def _check_room(club: Club) -> None:
    if club.memberships.filter(role__in=INSIDE).count() >= limits.MEMBERS:
        raise Refusal("club_full", N_("This club is full: it has %(most)d members."), most=limits.MEMBERS)


def _check_can_own(player: Player) -> None:
    if player.is_guest or not player.may_sign_in:
        raise Refusal("not_allowed", N_("A club's owner needs an account. Sign up: you keep everything."))
    if Club.objects.filter(owner=player, closed_at=None).count() >= limits.CLUBS_OWNED:
        raise Refusal("too_many_clubs", N_("One account can own %(most)d clubs."), most=limits.CLUBS_OWNED)


def _check_can_join(player: Player) -> None:
    joined = Membership.objects.filter(player=player, club__closed_at=None).exclude(role=Role.REMOVED)
    if joined.count() >= limits.CLUBS_JOINED:
        raise Refusal("too_many_clubs", N_("One account can be in %(most)d clubs."), most=limits.CLUBS_JOINED)


def _lock(player: Player) -> None:
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
