"""A match's link for anyone. It opens the match's hands too, until it is withdrawn."""

from django.utils.http import urlencode

from accounts.models import Player
from chaguan.archive.clubs import role_in
from chaguan.archive.models import Match
from chaguan.tables.models.tables import new_id
from games.refusals import N_, Refusal


def key_query(share_key: str) -> str:
    return f"?{urlencode({'key': share_key})}" if share_key else ""


def shared_path(match: Match) -> str | None:
    return match.get_absolute_url() + key_query(match.share_key) if match.share_key else None


def may_withdraw(match: Match, player: Player | None) -> bool:
    if player is None:
        return False
    role = role_in(match.club, player.pk)
    opened_it = match.opener_id == player.pk and bool(role or not match.club)
    return opened_it or role == "manager" or match.players.filter(player=player).exists()


def may_share(match: Match, player: Player | None) -> bool:
    """One who has left a club can still hide their match there, but no longer publish it."""
    return may_withdraw(match, player) and (not match.club or bool(player and role_in(match.club, player.pk)))


def share(match: Match, player: Player) -> None:
    """Everyone who asks gets the same link."""
    if not may_share(match, player):
        raise _not_theirs()
    Match.objects.filter(pk=match.pk, share_key="").update(share_key=new_id())
    match.refresh_from_db(fields=["share_key"])


def withdraw(match: Match, player: Player) -> None:
    if not may_withdraw(match, player):
        raise _not_theirs()
    match.share_key = ""
    match.save(update_fields=["share_key"])


def _not_theirs() -> Refusal:
    return Refusal("not_allowed", N_("Only the match's players and the club's managers can do that."))
