"""A player's coins in their download. A closed account's entries stay, so that the books balance."""

from collections.abc import Iterable
from typing import Any

from django.db.models import F

from accounts import hooks
from accounts.models import Player
from chaguan.ledger.models import Entry


@hooks.section("coins")
def entries(player: Player) -> Iterable[Any]:
    own = Entry.objects.filter(player=player)
    occasion = {"hand": F("transfer__hand_id"), "reason": F("transfer__reason")}
    return hooks.in_order(own, "at", "kind", "amount", "balance", **occasion)
