import gc
import sys
import weakref

import pytest

from chaguan.server.garbage import GROWTH, Collector


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def only_when_asked():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def test_old_garbage_waits_until_the_heap_has_grown_past_its_peak():
    collector, first = Collector(), weakref.ref(Cycle())
    collector.collect_if_grown()
    assert first()

    in_use = [object() for _ in range(int(GROWTH * sys.getallocatedblocks()))]
    collector.collect_if_grown()
    assert first() is None

    second, count = weakref.ref(Cycle()), len(in_use)
    in_use.clear()
    in_use += [object() for _ in range(count)]
    collector.collect_if_grown()
    assert second()
