"""Carrying a guest or member into another browser, by a link that works once."""

from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from accounts.access import digest_of
from accounts.devices import is_current
from accounts.models import MoveLink, Player, is_public

LIFETIME = timedelta(minutes=10)


def offer(request: HttpRequest, player: Player, secret: str) -> None:
    """It takes the place of this browser's last link."""
    fields = {"player": player, "digest": digest_of(secret), "expires_at": timezone.now() + LIFETIME}
    MoveLink.objects.update_or_create(session_id=request.session.session_key, defaults=fields)


def find(secret: str) -> MoveLink | None:
    good = MoveLink.objects.filter(is_public("player__"), expires_at__gt=timezone.now())
    link = good.filter(digest=digest_of(secret)).select_related("player", "session").first()
    return link if link and is_current(link.session, link.player) else None


def use_up(link: MoveLink) -> bool:
    """False if another browser was quicker."""
    return bool(MoveLink.objects.filter(digest=link.digest).delete()[0])
