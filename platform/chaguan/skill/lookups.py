from django.shortcuts import get_object_or_404

from accounts.models import Player, is_public


def public_player_or_404(username: str) -> Player:
    return get_object_or_404(Player.objects.named(username), is_public())
