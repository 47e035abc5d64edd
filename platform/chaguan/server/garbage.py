"""When to look for garbage among old objects, which stops every table while all of them are walked.

Python does it whenever enough objects have grown old, so on a busy site every few seconds, though nearly all
of those are freed by their reference counts. Here it waits until the heap has really grown.
"""

import asyncio
import gc
import sys

CHECK_SECONDS = 5
GROWTH = 1.5  # over the most that was ever in use
# Python's 700 is passed by every batch of moves, whose objects are all freed a moment later.
YOUNG_OBJECTS = 4000
_YOUNG_COLLECTIONS = 1  # before their survivors are walked once more; with more, that walk is a long one
_NEVER = 2**31 - 1


class Collector:
    def __init__(self) -> None:
        self._most_in_use = sys.getallocatedblocks()

    def start(self) -> None:
        gc.freeze()  # Django and the rest of what is loaded by now stay for good
        gc.set_threshold(YOUNG_OBJECTS, _YOUNG_COLLECTIONS, _NEVER)
        self._keep_checking()

    def collect_if_grown(self) -> None:
        if sys.getallocatedblocks() > GROWTH * self._most_in_use:
            gc.collect()
            self._most_in_use = max(self._most_in_use, sys.getallocatedblocks())

    def _keep_checking(self) -> None:
        asyncio.get_running_loop().call_later(CHECK_SECONDS, self._keep_checking)
        self.collect_if_grown()
