"""A player's matches in their download. The archive holds no names, so closing changes nothing here."""

from collections.abc import Iterable
from typing import Any

from django.db.models import F
from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts import hooks
from accounts.models import Player
from chaguan.archive.models import Census, Match, MatchPlayer


@hooks.section("matches")
def matches(player: Player) -> Iterable[Any]:
    played = MatchPlayer.objects.filter(player=player).order_by("started_at", "match_id")
    return played.values(
        "match", "club", "started_at", "points", "hands", "wins", "top", game=F("match__game")
    )


@hooks.section("entered_matches")
def entered_matches(player: Player) -> Iterable[Any]:
    entered = Match.objects.filter(opener=player, entered_hands__isnull=False).order_by("started_at", "pk")
    for match in entered.prefetch_related("players__player"):
        columns = sorted(match.players.all(), key=lambda each: each.column)
        facts = {"id": match.pk, "game": match.game, "started_at": match.started_at}
        yield facts | {"players": [each.name for each in columns], "hands": match.entered_hands}


@receiver(post_delete, sender=Player)
def uncount_pruned_guest(instance: Player, **kwargs: Any) -> None:
    Census.objects.filter(last_player__gte=instance.pk).update(players=F("players") - 1)
