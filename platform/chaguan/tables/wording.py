from django.utils.translation import gettext

from games.refusals import Refusal


def explain(refusal: Refusal) -> str:
    """The refusal's message in the active language."""
    return gettext(refusal.message) % refusal.details
