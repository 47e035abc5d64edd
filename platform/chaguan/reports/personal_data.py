"""What reports hold of a person. Those about them are the staff's record, and would name the reporter."""

from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from accounts import hooks
from accounts.models import Player
from accounts.signals import account_erased
from chaguan.tables.models import Report


@hooks.section("reports")
def reports_made(player: Player) -> Iterable[Any]:
    made = Report.objects.filter(reporter=player)
    return hooks.in_order(made, "reported_at", "shown_name", "hand_id", "reason", "details")


@receiver(account_erased)
def forget_name(player: Player, **kwargs: Any) -> None:
    Report.objects.filter(player=player).update(shown_name="")
