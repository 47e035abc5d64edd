"""Settings for a server that can be made to kill itself at moments that chance would seldom hit."""

import os
import signal
from functools import partial
from pathlib import Path

from django.db import transaction

from chaguan.settings import *  # noqa: F403
from chaguan.tables.signals import record_closing, record_hand, record_opening

# Daphne's app makes an event loop as it loads, which forked servers would share. Only `runserver` needs it.
INSTALLED_APPS = [app for app in INSTALLED_APPS if app != "daphne"]  # noqa: F405


def _die_if_armed(moment, kind):
    wire = Path(f"{moment}-{os.getpid()}")
    if wire.exists():
        wire.write_text(kind)
        os.killpg(0, signal.SIGKILL)


def _trip(during, after, hand=None, table=None, **kwargs):
    kind = (hand or table).policy.kind
    _die_if_armed(during, kind)  # some of it is written, and not yet committed
    transaction.on_commit(lambda: _die_if_armed(after, kind))  # committed, and nobody has been told


record_hand.connect(partial(_trip, "settling", "settled"), weak=False)
record_closing.connect(partial(_trip, "closing", "closed"), weak=False)
record_opening.connect(partial(_trip, "opening", "opened"), weak=False)
