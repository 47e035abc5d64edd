"""Showing moves to many spectators. Each write is a system call, so moves in quick succession share one."""

from chaguan.tables.live.client import Client
from chaguan.tables.live.clock import Alarm, Clock
from chaguan.tables.live.frames import text_header
from chaguan.tables.rules.presenting import spectators_ending

SMALLEST = 20  # sockets at a table
GAP_SECONDS = 0.2  # between writes, and so the longest that a state waits
MOST_WAITING = 16  # states


class Crowd:
    """The sockets of a table, sorted for as long as nothing but moves happens there."""

    def __init__(self, clock: Clock, spectators: list[Client], others: list[Client]) -> None:
        self.others = others
        endings = [spectators_ending(client.player) for client in spectators]
        # Padded with spaces, so that everyone's frames have the same headers.
        self._ending_size = max(map(len, endings), default=0)
        self._spectators = [
            *zip(spectators, (each.ljust(self._ending_size) for each in endings), strict=True)
        ]
        self._waiting: list[bytes] = []
        self._clock, self._alarm = clock, Alarm(clock, lambda late: self.flush())
        self._sent_at = float("-inf")

    def send(self, state: bytes) -> None:
        """A message without its ending."""
        self._waiting.append(state)
        if len(self._waiting) < MOST_WAITING and 0 <= self._clock.now() - self._sent_at < GAP_SECONDS:
            self._alarm.set(self._sent_at + GAP_SECONDS)
        else:
            self.flush()

    def flush(self) -> None:
        if not self._waiting:
            return
        self._alarm.cancel()
        states, self._waiting, self._sent_at = self._waiting, [], self._clock.now()
        beginnings = [*(text_header(len(state) + self._ending_size) + state for state in states), b""]
        for client, ending in self._spectators:
            if not client.write_frames(ending.join(beginnings)):
                for state in states:
                    client.send_json(state + ending)
