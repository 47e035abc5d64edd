"""A player's points in their download."""

from collections.abc import Iterable
from typing import Any

from accounts import hooks
from accounts.models import Player
from chaguan.ladders.models import FIGURES, Change, Standing


@hooks.section("ladders")
def standings(player: Player) -> Iterable[Any]:
    return hooks.in_order(Standing.objects.filter(player=player), "game", "period", *FIGURES)


@hooks.section("points")
def changes(player: Player) -> Iterable[Any]:
    return hooks.in_order(
        Change.objects.filter(player=player), "at", "game", "kind", "hand_id", "points", "total"
    )
