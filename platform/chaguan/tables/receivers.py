"""What tables do when something changes around them."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_signed_in
from chaguan.tables import control, organisers
from chaguan.tables.models import Room, Seat
from chaguan.tables.rules import access, commands
from chaguan.tables.rules.draft import Draft
from chaguan.tables.storage import dealing
from chaguan.tables.storage.admission import identity

_SHOWN_AT_A_TABLE = {"username", "nickname", "portrait", "is_guest"}


@receiver(post_save, sender=Room)
def show_new_terms(instance: Room, **kwargs: Any) -> None:
    for table_id in instance.tables.filter(closed_at=None).order_by("pk").values_list("pk", flat=True):
        control.change(table_id, dealing.follow_room)


@receiver(post_save, sender=Player)
def show_new_name(
    instance: Player, created: bool, update_fields: frozenset[str] | None, **kwargs: Any
) -> None:
    may_show = not created and (update_fields is None or update_fields & _SHOWN_AT_A_TABLE)
    if may_show and (taken := Seat.objects.filter(player=instance).first()):
        control.refresh_identity(taken.table_id, instance)


@receiver(guest_signed_in)
def move_seat(guest: Player, player: Player, **kwargs: Any) -> None:
    """The seat follows the person. If it cannot, it is released, and a bot finishes the hand."""
    seat = Seat.objects.filter(player=guest).first()
    if seat is None:
        return
    has_a_seat = Seat.objects.filter(player=player).exists()

    def move(draft: Draft) -> None:
        state = draft.state
        if state.closed or state.seat_of(guest.pk) is None:
            return
        is_in_this_hand = state.live_hand is not None and state.dealt_seat(player.pk) is not None
        is_welcome = access.may_know_of(state, player.pk, organisers.role_of(state.policy, player.pk))
        if has_a_seat or is_in_this_hand or not is_welcome or state.policy.boards:
            commands.release(draft, guest.pk)
        else:
            commands.release(draft, player.pk)  # from the list of those waiting
            commands.hand_over_seat(draft, guest.pk, identity(state.game_slug, player, state.policy))

    control.change(seat.table_id, move)
