from django.dispatch import Signal

# Sent with `player_id`, after the commit, when some of a player's sessions or tokens may have stopped being
# good: a ban, a sign-out, a new password, a revoked token. Open sockets then check theirs again.
access_changed = Signal()

# Sent with `guest` and `player`, when someone who was a guest has signed in to an account that they had.
guest_signed_in = Signal()

# Sent with `player`, who has their new, anonymous name, and `names`, which were theirs. It is inside the
# transaction that closes the account: each app removes what it holds of the person.
account_erased = Signal()
