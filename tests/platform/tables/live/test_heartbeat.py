from types import SimpleNamespace

import pytest

from chaguan.tables.live.heartbeat import Heartbeat


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("beats", "now", "stalled"),
    [
        ([100], 101, []),
        ([100, 102, 105], 108, []),
        ([100, 102], 107, [103, 106]),
        ([100, 102, 107], 107, [103, 106]),
        ([100, 102, 107, 109], 110, [103, 106]),
    ],
)
def test_a_stall_is_known_before_the_next_beat_and_after_it(beats, now, stalled):
    clock = SimpleNamespace()
    heartbeat = Heartbeat(clock)
    for moment in beats:
        clock.now = lambda moment=moment: moment
        heartbeat.beat(set())
    clock.now = lambda: now
    assert [moment for moment in (99, 101, 103, 106, 108) if heartbeat.was_stalled_at(moment)] == stalled
