"""Telling people what has happened to them in a club, and its open pages that it has changed."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Block, Player
from chaguan.archive.models import MatchPlayer
from chaguan.clubs.models import GONE, Club, Membership, Preset, Role
from chaguan.notices import inbox
from chaguan.notices.changes import page_changed
from chaguan.notices.sending import notify
from chaguan.tables.facts import TableFacts

_INSIDE = {
    "club_approved": _("You are now a member of %(club)s."),
    "club_appointed": _("You are now a manager of %(club)s."),
    "club_dismissed": _("You are no longer a manager of %(club)s. You are still a member."),
    "club_owner": _("You are now the owner of %(club)s."),
    "club_handed_over": _("%(club)s has a new owner. You stay on as a manager."),
    "club_bot_dropped": _(
        "A group bot of %(club)s was disconnected, since whoever connected it is no longer a manager."
    ),
}
_OUTSIDE = {
    "club_refused": _("A manager has turned down your request to join %(club)s."),
    "club_removed": _("A manager has removed you from %(club)s. You keep the matches that you played."),
    "club_closed": _("%(club)s has been closed. You keep the matches that you played."),
}
# For the club's own addresses, which never name it to an outsider.
_WHY_OUTSIDE = {
    "club_refused": _("A manager has turned down your request to join this club."),
    "club_removed": _("A manager has removed you from this club."),
    "club_closed": _("This club has been closed, so it has no page any more."),
}
_SHOWN_OF_A_PLAYER = {"username", "nickname", "portrait", "is_active", "banned_until"}


def tell(club: Club, kind: str, player_ids: Iterable[int], *, url: str = "") -> None:
    url = url or (club.get_absolute_url() if kind in _INSIDE else reverse("clubs"))
    key = f"{club.pk}:{timezone.now().timestamp()}"  # each can happen again, and has its own transaction
    notify(player_ids, kind, key, (_INSIDE | _OUTSIDE)[kind], {"club": club.name}, url=url, club=club.pk)


def why_outside(club_id: str, player_id: int) -> str:
    """That they were refused or removed, or that it closed, if that is the last that they were told."""
    last = inbox.notices_of(player_id).filter(club=club_id, kind__in=[*_INSIDE, *_OUTSIDE]).first()
    return str(_WHY_OUTSIDE.get(last.kind, "")) if last else ""


def tell_of_applicant(applicant: Membership) -> None:
    """Once an hour at most, however often they withdraw and ask again."""
    club = applicant.club
    notify(
        club.memberships.filter(role=Role.MANAGER).values_list("player", flat=True),
        "club_applicant",
        f"{club.pk}:{applicant.player_id}:{timezone.now():%Y%m%d%H}",
        _("%(name)s asks to join %(club)s."),
        {"name": applicant.name, "club": club.name},
        url=club.get_absolute_url(),
        sender=applicant.player_id,
        past_blocks=True,
        club=club.pk,
    )


def settle_application(applicant: Membership) -> None:
    inbox.mark_settled("club_applicant", club=applicant.club_id, sender=applicant.player_id)


def follow_row(instance: Club | Membership | Preset, **kwargs: Any) -> None:
    """A club, a membership or a preset was saved or deleted."""
    page_changed("club", instance.pk if isinstance(instance, Club) else instance.club_id)


def follow_block(instance: Block, **kwargs: Any) -> None:
    """An open chat has a blocked speaker's lines without their words, so it must be sent again."""
    own = Membership.objects.filter(player=instance.player_id).exclude(role__in=GONE)
    page_changed("club-chat", *own.values_list("club", flat=True))


def may_look_different(created: bool, update_fields: frozenset[str] | None, **kwargs: Any) -> bool:
    """Of a player who has just been saved."""
    return not created and (update_fields is None or bool(update_fields & _SHOWN_OF_A_PLAYER))


def follow_player(instance: Player, **saving: Any) -> None:
    if may_look_different(**saving):
        clubs = list(instance.memberships.exclude(role__in=GONE).values_list("club", flat=True))
        page_changed("club", *clubs)
        page_changed("club-chat", *clubs)


def follow_table(table: TableFacts, **kwargs: Any) -> None:
    if table.policy.kind == "club":
        page_changed("club", table.policy.organiser)


def follow_match(rows: Sequence[MatchPlayer]) -> None:
    page_changed("club", *{row.club for row in rows if row.club})
