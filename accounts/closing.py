"""Closing an account for good. Its row stays, without a name, for the books and others' hands."""

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import devices, hooks
from accounts.models import Player
from accounts.signals import account_erased

_BLANKED = (
    *("nickname", "guest_name", "refused_nickname", "first_name", "last_name"),
    *("email", "language", "recovery_digest", "ban_reason", "mute_reason"),
)


def obstacles(player: Player) -> list[str]:
    """What must be settled first, as sentences."""
    found = [sentence for ask in hooks.obstacles for sentence in ask(player)]
    if hooks.table_that_needs(player):
        found.append(_("A hand is still being played. Finish it, or leave the table, first."))
    other_owners = Player.objects.filter(is_superuser=True, is_active=True).exclude(pk=player.pk)
    if player.is_superuser and not other_owners.exists():
        found.append(_("This is the site's only owner. Appoint another first."))
    return found


@transaction.atomic
def erase(player_id: int) -> None:
    """Ask for the `obstacles` first. Doing it again changes nothing."""
    player = Player.objects.select_for_update(no_key=True).get(pk=player_id)
    if player.erased_at:
        return
    names = {player.username, player.nickname, player.guest_name, player.refused_nickname} - {""}
    with translation.override(settings.LANGUAGE_CODE):
        player.username = _("Closed#%(number)d") % {"number": player.pk}  # nobody can choose a name with a #
    for field in _BLANKED:
        setattr(player, field, "")
    player.portrait = Player.Portrait.MALE
    player.is_active = player.is_staff = player.is_superuser = player.needs_introduction = False
    player.erased_at = timezone.now()
    player.set_unusable_password()
    player.save()
    player.groups.clear()
    player.user_permissions.clear()
    player.tokens.all().delete()
    devices.sign_out(player)
    account_erased.send(Player, player=player, names=names)
