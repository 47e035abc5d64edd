"""An evening with real cards, saved as a match. It has no Hand rows, and so no place on a ladder."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from accounts.ratelimits import spend
from chaguan.archive.clubs import club_named, role_in
from chaguan.archive.matches import totals
from chaguan.archive.matches.sheets import entered_sheet
from chaguan.archive.models import Match
from chaguan.site import words
from games.refusals import N_, Refusal

MOST_PLAYERS, MOST_HANDS, MOST_POINTS = 16, 1000, 1_000_000


@dataclass(frozen=True)
class Evening:
    key: str
    game: str
    people: Sequence[tuple[str, Player | None]]  # each column's typed name, and its account
    hands: list[list[int | None]]
    options: dict[str, Any]
    club: str = ""
    started_at: datetime | None = None
    revision: int = 0


@transaction.atomic
def save(evening: Evening, author: Player) -> tuple[Match, bool]:
    """The match, and whether it is new. An author's evening replaces their earlier one with its key."""
    now = timezone.now()
    match, is_new = Match.objects.select_for_update(no_key=True).get_or_create(
        opener=author, entry_key=evening.key, defaults={"started_at": now}
    )
    if is_new:
        spend("new_match_by_player", author.pk)
    if any(club and not role_in(club, author.pk) for club in (evening.club, match.club)):
        raise Refusal("not_found", N_("There is no such club, or you are not a member of it."))
    if evening.revision < match.entry_revision:
        raise Refusal("stale", N_("A newer version of this evening has been saved already."))
    stored = [
        (row.typed_name, row.player) for row in match.players.select_related("player").order_by("column")
    ]
    _check_accounts(evening, author, counted=[player for _, player in stored if evening.club == match.club])
    for name in {name for name, _ in evening.people} - {name for name, _ in stored}:
        words.refuse_listed(name, "bad_terms")

    facts = {
        "game": evening.game,
        "options": evening.options,
        "club": evening.club,
        "entered_hands": evening.hands,
        "hand_count": len(evening.hands),
        # A phone's clock may be fast.
        "started_at": evening.started_at
        if evening.started_at and evening.started_at < now
        else match.started_at,
    }
    match.entry_revision = evening.revision
    if stored == list(evening.people) and all(getattr(match, name) == new for name, new in facts.items()):
        match.save(update_fields=["entry_revision"])
        return match, is_new
    with totals.changing(match) as rows:
        for name, new in facts.items():
            setattr(match, name, new)
        match.closed_at = now
        rows[:] = entered_sheet(match, evening.people).players
        totals.number_finish(match)
    return match, is_new


def _check_accounts(evening: Evening, author: Player, counted: Sequence[Player | None]) -> None:
    """Only a fellow member can put a match on someone's record. One who has left since may stay in it."""
    accounts = [player for _name, player in evening.people if player]
    members = club_named(evening.club).roles([each.pk for each in accounts]) if evening.club else {}
    for player in accounts:
        if player == author or player.pk in members or player in counted:
            continue
        if evening.club:
            raise Refusal("bad_terms", N_("%(name)s is not a member of this club."), name=player.username)
        raise Refusal("bad_terms", N_("Outside a club, the only account that you can name is your own."))


def may_delete(match: Match, player: Player | None) -> bool:
    if player is None or not match.by_hand:
        return False
    role = role_in(match.club, player.pk)
    return role == "manager" or (match.opener_id == player.pk and bool(role or not match.club))


@transaction.atomic
def delete(match_id: str, player: Player) -> None:
    match = Match.objects.select_for_update().filter(pk=match_id).first()
    if match is None:
        return  # a second tap
    if not may_delete(match, player):
        message = N_(
            "Only a match entered by hand can be deleted, by whoever entered it or a club's manager."
        )
        raise Refusal("not_allowed", message)
    with totals.changing(match) as rows:
        rows.clear()
    match.delete()
