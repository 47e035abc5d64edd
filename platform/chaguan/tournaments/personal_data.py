"""A player's tournaments in their download. Results hold no names, so a closed account's stay."""

from collections.abc import Iterator
from typing import Any

from accounts import hooks
from accounts.models import Player
from chaguan.tournaments.models import Entry


@hooks.section("tournaments")
def entries(player: Player) -> Iterator[Any]:
    own = Entry.objects.filter(player=player).select_related("tournament").order_by("pk")
    for entry in own:
        yield {
            "id": entry.tournament_id,
            "name": entry.tournament.title,
            "game": entry.tournament.game,
            "entered_at": entry.entered_at,
            "results": list(entry.results.order_by("board").values("board", "seat", "points", "hand_id")),
        }
