"""A player's clubs: in their download, and when their account closes."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import F
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts import hooks
from accounts.models import Player
from accounts.signals import account_erased
from chaguan.clubs import members
from chaguan.clubs.models import Club, Membership


@hooks.section("clubs")
def memberships(player: Player) -> Iterable[Any]:
    own = Membership.objects.filter(player=player).order_by("pk")
    return own.values("club", "role", "nickname", "joined_at", name=F("club__name"))


def clubs_owned(player: Player) -> Iterator[str]:
    for club in Club.objects.filter(owner=player, closed_at=None):
        yield _("The club %(name)s needs an owner. Hand it over, or close it, first.") % {"name": club.name}


hooks.obstacles.append(clubs_owned)


@receiver(account_erased)
def leave_clubs(player: Player, **kwargs: Any) -> None:
    own = Membership.objects.filter(player=player)
    own.update(nickname="")
    for membership in own:
        members.end_membership(membership, may_return=True)
