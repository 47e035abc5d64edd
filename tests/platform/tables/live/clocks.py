from types import SimpleNamespace

from chaguan.tables.live.clock import Clock


class ManualClock(Clock):
    def __init__(self):
        self.moment, self.timer = 1000.0, None

    def now(self):
        return self.moment

    def call_at(self, moment, callback):
        self.timer = moment, callback
        return SimpleNamespace(cancel=lambda: setattr(self, "timer", None))

    async def sleep(self, seconds):
        self.moment += seconds
