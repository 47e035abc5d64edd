"""Points that the staff move."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from chaguan.ladders.models import Change
from chaguan.ladders.posting import lock_standings, post


@transaction.atomic
def adjust_points(player_id: int, game_slug: str, points: int, *, reason: str, staff: Player) -> int:
    """Returns the player's new points."""
    now = timezone.now()
    change = Change(
        kind=Change.Kind.ADJUSTMENT,
        player_id=player_id,
        game=game_slug,
        points=points,
        at=now,
        day=timezone.localdate(now),
        reason=reason,
        staff=staff,
    )
    post([change], lock_standings(game_slug, [player_id], change.day))
    return change.total


@transaction.atomic
def refund_points(hand_id: str, player_id: int, *, reason: str, staff: Player) -> None:
    """Give back what an escape cost. The hand still counts, but no longer as an escape."""
    played = Change.objects.get(hand_id=hand_id, player=player_id, kind=Change.Kind.HAND)
    refund = _correction(Change.Kind.REFUND, played, reason, staff)
    refund.points, refund.escapes = -played.points, -played.escapes
    post([refund], lock_standings(played.game, [player_id], played.day))


@transaction.atomic
def reverse_points(hand_id: str, *, reason: str, staff: Player) -> None:
    """Take a hand off the ladders, as if it had not been played."""
    changes = list(Change.objects.filter(hand_id=hand_id))
    reversals = {c.player_id: _correction(Change.Kind.REVERSAL, c, reason, staff) for c in changes}
    for change in changes:
        reversals[change.player_id].add(change, sign=-1)
    post(list(reversals.values()), lock_standings(changes[0].game, reversals, changes[0].day))


def _correction(kind: str, of: Change, reason: str, staff: Player) -> Change:
    return Change(
        kind=kind,
        hand_id=of.hand_id,
        player_id=of.player_id,
        game=of.game,
        at=timezone.now(),
        day=of.day,
        reason=reason,
        staff=staff,
    )
