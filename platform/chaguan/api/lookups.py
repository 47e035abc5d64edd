"""From names in a URL to the things that they name."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import Player
from games import registry
from games.contract import AnyGame


def game_or_404(slug: str) -> AnyGame:
    if slug not in registry.installed():
        raise Http404
    return registry.installed()[slug]


def player_or_404(username: str) -> Player:
    return get_object_or_404(Player.objects.named(username), is_active=True)
