"""Telling people that a tournament is about to start, and its open pages that it has changed."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from chaguan.clubs.models import Membership
from chaguan.clubs.news import may_look_different
from chaguan.jobs import queue
from chaguan.notices.changes import page_changed
from chaguan.notices.sending import notify
from chaguan.tables.facts import TableFacts
from chaguan.tournaments.models import Entry, Tournament

NOTICE = timedelta(minutes=10)  # before it opens
JOB = "tournament_news"


def plan(tournament: Tournament) -> None:
    if tournament.day is None:
        queue.schedule(JOB, tournament.pk, tournament.opens_at - NOTICE)


@queue.handler(JOB)
@transaction.atomic
def announce(tournament_id: str) -> datetime | None:
    tournament, now = Tournament.objects.filter(pk=tournament_id, stopped=False).first(), timezone.now()
    if tournament is None:
        return None
    if now < tournament.opens_at - NOTICE:
        return tournament.opens_at - NOTICE
    if now < tournament.opens_at + NOTICE:  # after an outage it is no longer news
        _tell(tournament, has_opened=now >= tournament.opens_at)
    if now < tournament.opens_at:
        return tournament.opens_at
    follow_tournament(tournament)
    return None


def _tell(tournament: Tournament, *, has_opened: bool) -> None:
    """A club's members, or else the entrants. Those who enter after the first notice hear at the start."""
    people = tournament.club.memberships.current() if tournament.club else tournament.entries.all()
    notify(
        people.values_list("player", flat=True),
        "tournament_starting",
        f"{tournament.pk}:{tournament.opens_at.timestamp()}",
        _("The tournament %(name)s has begun.")
        if has_opened
        else _("The tournament %(name)s starts at %(time)s."),
        {"name": lambda: tournament.title, "time": tournament.opens_at.astimezone(tournament.zone)},
        url=tournament.get_absolute_url(),
        club=tournament.club_id or "",
        to_group=True,
        expires_at=tournament.opens_at + NOTICE,
    )


def follow_tournament(instance: Tournament, **kwargs: Any) -> None:
    page_changed("tournament", instance.pk)
    if instance.club_id:
        page_changed("club", instance.club_id)


def follow_entry(instance: Entry, origin: object = None, **kwargs: Any) -> None:
    if not isinstance(origin, Tournament):  # whose own deletion is told once
        page_changed("tournament", instance.tournament_id)


def follow_player(instance: Player, **saving: Any) -> None:
    if may_look_different(**saving):
        page_changed(
            "tournament", *Entry.objects.filter(player=instance).values_list("tournament", flat=True)
        )


def follow_membership(instance: Membership, created: bool, **kwargs: Any) -> None:
    if not created:
        entries = Entry.objects.filter(player=instance.player_id, tournament__club=instance.club_id)
        page_changed("tournament", *entries.values_list("tournament", flat=True))


def follow_table(table: TableFacts, **kwargs: Any) -> None:
    if table.policy.kind == "tournament":
        page_changed("tournament", table.policy.organiser)
