"""Settings for a server that can be made to kill itself at moments that chance would seldom hit."""

import os
import signal
from pathlib import Path

from django.db import transaction

from chaguan.settings import *  # noqa: F403
from chaguan.tables.signals import record_hand


def _die_if_armed(moment):
    wire = Path(f"{moment}-{os.getpid()}")
    if wire.exists():
        wire.unlink()
        os.killpg(0, signal.SIGKILL)


def _settling(**kwargs):
    _die_if_armed("settling")  # coins and points are written, and not yet committed
    transaction.on_commit(lambda: _die_if_armed("settled"))  # committed, and nobody has been told


record_hand.connect(_settling)
