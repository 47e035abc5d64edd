import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    """All that live tables know of time, in Unix seconds. A test can give them another."""

    def now(self) -> float:
        return time.time()

    def call_at(self, moment: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(moment - self.now(), callback)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class Alarm:
    """A timer that is only ever brought forward: ringing early costs less than resetting it for each move."""

    __slots__ = ("_clock", "_moment", "_ring", "_timer")

    def __init__(self, clock: Clock, ring: Callable[[float], None]) -> None:
        """`ring` is told how many seconds late it is."""
        self._clock, self._ring = clock, ring
        self._timer: Timer | None = None
        self._moment = float("inf")

    def set(self, moment: float) -> None:
        if moment < self._moment:
            self.cancel()
            self._moment = max(moment, self._clock.now())
            self._timer = self._clock.call_at(moment, self._go_off)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._moment = None, float("inf")

    def _go_off(self) -> None:
        late = self._clock.now() - self._moment
        self.cancel()
        self._ring(late)
