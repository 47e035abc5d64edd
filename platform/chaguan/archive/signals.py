"""What the archive announces to the apps above it."""

from django.dispatch import Signal

# Sent inside the transaction, with the match's row locked, when a hand is filed or reversed, and when a match
# closes, is entered by hand, is entered again or is deleted. It carries `match`, and its MatchPlayer rows as
# they were and as they are: `before` and `after`. An entered match can change its club and start, so read
# those from the rows.
match_changed = Signal()
