"""How much the site has seen. Old rows are counted now and then; each call counts only the new ones."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.core.cache import cache
from django.db.models import Count, Max, QuerySet
from django.utils import timezone

from accounts.models import Player
from chaguan.archive.models import Hand

RECOUNT_SECONDS = 600
# No transaction lasts this long, so no row can still turn up among those that are older.
_SETTLED = timedelta(minutes=2)


@dataclass(frozen=True)
class Totals:
    players: int  # guests too
    hands: Counter[str]  # by game, at private tables too


@dataclass(frozen=True)
class _Census:
    totals: Totals
    last_player: int
    until: datetime


def site_totals() -> Totals:
    old = cache.get_or_set("archive.census", _take_census, RECOUNT_SECONDS)
    assert isinstance(old, _Census)
    return Totals(
        old.totals.players + Player.objects.filter(pk__gt=old.last_player).count(),
        old.totals.hands + _by_game(Hand.objects.filter(scored_at__gte=old.until)),
    )


def _take_census() -> _Census:
    until = timezone.now() - _SETTLED
    last_player = Player.objects.filter(date_joined__lt=until).aggregate(last=Max("pk"))["last"] or 0
    players = Player.objects.filter(pk__lte=last_player).count()
    return _Census(Totals(players, _by_game(Hand.objects.filter(scored_at__lt=until))), last_player, until)


def _by_game(hands: QuerySet[Hand]) -> Counter[str]:
    return Counter(dict(hands.values_list("game").annotate(hands=Count("*"))))
