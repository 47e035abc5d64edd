"""Giving up a seat from the lobby. That is never an escape: only the table's page can say what one costs."""

from contextlib import suppress

from accounts.models import Player
from chaguan.lobby import seating
from chaguan.tables import commands, control
from chaguan.tables.draft import Draft
from chaguan.tables.models import Room, Seat
from games.refusals import N_, Refusal


def give_up_seat(player: Player) -> None:
    """Raises a Refusal if the hand still needs the player."""

    def leave_if_free(draft: Draft) -> None:
        seat = draft.state.seat_of(player.pk)
        if seat is None:
            return
        if draft.state.escape_cost(seat) is not None:
            raise Refusal(
                "hand_in_progress", N_("Your hand is not over. Go back to finish it, or leave from there.")
            )
        commands.leave(draft, player.pk)

    if table_id := seating.table_id_of(player):
        control.change(table_id, leave_if_free)


def make_way(player: Player, *, wanted: Room | None = None) -> None:
    """Whoever backs out of a public table and picks another has left it. A private seat is kept."""
    seat = Seat.objects.filter(player=player).select_related("table__room").first()
    if seat and seat.table.room not in (None, wanted):
        with suppress(Refusal):  # seating will say that they sit elsewhere
            give_up_seat(player)
