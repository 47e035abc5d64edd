from django.utils.translation import gettext

from games import registry
from games.refusals import Refusal


def explain(refusal: Refusal) -> str:
    """The refusal's message in the active language."""
    return gettext(refusal.message) % refusal.details


def game_name(slug: str) -> str:
    """A game that is no longer installed goes by its slug."""
    game = registry.installed().get(slug)
    return gettext(game.name) if game else slug
