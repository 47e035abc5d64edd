"""How much the site has seen. Hands and players are never deleted, so old rows are counted only once."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.db.models import Count, Max, QuerySet
from django.utils import timezone

from accounts.models import Player
from chaguan.archive.models import Census, Hand

CENSUS_INTERVAL = timedelta(minutes=10)
# No transaction lasts this long, so no row can still turn up among those that are older.
_SETTLED = timedelta(minutes=2)


@dataclass(frozen=True)
class Totals:
    players: int  # guests too
    hands: Counter[str]  # by game, at private tables too


def site_totals() -> Totals:
    census = Census.objects.first() or Census(until=datetime.fromtimestamp(0, UTC))
    settled = timezone.now() - _SETTLED
    if settled - census.until >= CENSUS_INTERVAL:
        census = _extend(census, settled)
    return Totals(
        census.players + Player.objects.filter(pk__gt=census.last_player).count(),
        Counter(census.hands) + _by_game(Hand.objects.filter(scored_at__gte=census.until)),
    )


def _extend(old: Census, until: datetime) -> Census:
    newcomers = Player.objects.filter(pk__gt=old.last_player)
    last_player = newcomers.filter(date_joined__lt=until).aggregate(last=Max("pk"))["last"] or old.last_player
    hands = Hand.objects.filter(scored_at__gte=old.until, scored_at__lt=until)
    figures = {
        "until": until,
        "last_player": last_player,
        "players": old.players + newcomers.filter(pk__lte=last_player).count(),
        "hands": Counter(old.hands) + _by_game(hands),
    }
    # The row is replaced whole, so whichever of two requests writes last leaves a true one.
    return Census.objects.update_or_create(pk=1, defaults=figures)[0]


def _by_game(hands: QuerySet[Hand]) -> Counter[str]:
    return Counter(dict(hands.values_list("game").annotate(hands=Count("*"))))
