"""What clubs announce to the apps above them. Each is sent inside the change's transaction."""

from django.dispatch import Signal

member_left = Signal()  # with `club_id` and `player_id`: they left or were removed
club_closed = Signal()  # with `club_id`
