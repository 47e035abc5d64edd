"""What tournaments announce to the apps above them."""

from django.dispatch import Signal

# With `tournament`, inside the transaction that makes its results final. Keep receivers quick.
tournament_closed = Signal()
