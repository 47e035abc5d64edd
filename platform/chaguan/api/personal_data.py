"""A player's hands in their download, as the API gives them."""

from collections.abc import Iterator
from typing import Any

from accounts import hooks
from accounts.models import Player
from chaguan.archive.queries import Selection, find_hands

HANDS_AT_ONCE = 100


@hooks.section("hands")
def hands(player: Player) -> Iterator[Any]:
    from chaguan.api.routes.hands import HandSerializer  # here, or every command would load the API

    own, last = Selection(viewer=player, player=player, oldest_first=True), None
    while found := find_hands(own, last, HANDS_AT_ONCE):
        yield from HandSerializer(found, many=True).data
        last = found[-1]
