"""Sharing the bots' processes among those who ask for hints."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from weakref import WeakValueDictionary

from django.conf import settings

from games.advice import Hint

MOST_REMEMBERED = 1024  # positions


class HintQueue:
    """Each player has at most one place in it, however many sockets they ask on."""

    def __init__(self) -> None:
        # One process is left for the bots' moves, which do not queue here.
        self._processes = asyncio.Semaphore(max(1, settings.BOT_PROCESSES - 1))
        self._places: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._known: OrderedDict[Hashable, list[Hint]] = OrderedDict()

    async def hints(
        self, player: Hashable, position: Hashable, work_out: Callable[[], Awaitable[list[Hint]]]
    ) -> list[Hint]:
        async with self._places.setdefault(player, asyncio.Lock()):
            if position not in self._known:
                async with self._processes:
                    self._known[position] = await work_out()
                if len(self._known) > MOST_REMEMBERED:
                    self._known.popitem(last=False)
            return self._known[position]
