"""Telling a player at a table of their ban or mute: why, and until when."""

from datetime import datetime

from django.utils import timezone

from accounts.models import Player
from games.refusals import N_, Refusal


def ban_refusal(player: Player) -> Refusal:
    message = N_("This account is banned until %(until)s: %(reason)s")
    return Refusal("not_signed_in", message, until=_moment(player.banned_until), reason=player.ban_reason)


def mute_refusal(player: Player) -> Refusal:
    if player.mute_reason:
        message = N_("The operators have muted you until %(until)s: %(reason)s")
    else:
        message = N_("The operators have muted you until %(until)s.")
    return Refusal("muted", message, until=_moment(player.muted_until), reason=player.mute_reason)


def _moment(when: datetime | None) -> str:
    local = timezone.localtime(when)
    return f"{local:%Y-%m-%d %H:%M} (UTC{local.isoformat()[-6:]})"
