"""A player's ratings and puzzles in their download. They hold no names, so a closed account's stay."""

from collections.abc import Iterator
from typing import Any

from django.db.models import F

from accounts import hooks
from accounts.models import Player
from chaguan.skill.models import Puzzle, Rating


@hooks.section("ratings")
def ratings(player: Player) -> Iterator[Any]:
    return hooks.in_order(Rating.objects.filter(player=player), "game", "mu", "sigma", "hands", "boards")


@hooks.section("puzzles")
def puzzles(player: Player) -> Iterator[Any]:
    own = Puzzle.objects.filter(review__seat__player=player)
    return hooks.in_order(own, "at", "cost", "solved", hand=F("review__seat__hand"))
