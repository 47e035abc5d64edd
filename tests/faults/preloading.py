"""Imported by the fork server: all that every new server would otherwise load for itself."""

import gc
import sys
from importlib import import_module

from django.urls import reverse
from django.utils import translation

import chaguan.asgi  # noqa: F401 - it sets Django up
from chaguan.tournaments import bot_play

for name in (
    *("chaguan.management.commands.serve", "chaguan.server.under_uvicorn", "uvloop", "httptools"),
    *("daphne.http_protocol", "daphne.ws_protocol", "twisted.internet.endpoints"),
    *("tests.faults.forking", "tests.faults.parties", "tests.support.services"),  # as the main module does
):
    import_module(name)
with translation.override("zh-hans"):
    reverse("home")
for game in ("bazhang", "shisanshui"):  # they build their tables when first asked
    bot_play.play(game, 2, {}, "00" * 32)
assert "twisted.internet.reactor" not in sys.modules, "the forks would share one event loop"
gc.freeze()
