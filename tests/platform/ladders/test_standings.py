import pytest
from django.utils import timezone

from accounts.models import Player
from chaguan.ladders.periods import Period
from chaguan.ladders.queries import leaderboard, standings_of
from chaguan.ladders.standings import Score, Step, levels_of, record_hand

pytestmark = pytest.mark.django_db


def test_a_hand_is_recorded_once():
    ann, bo = (Player.objects.create(username=name).pk for name in ("ann", "bo"))
    scores = [Score(ann, 120, False, {"bombs": 2, "banker": 0}), Score(bo, -120, True, {})]
    for _ in range(2):
        assert record_hand("h", "sankouyi", scores, timezone.now()) == {
            ann: Step(120, 0, 2),
            bo: Step(-120, 0, 0),
        }
    assert levels_of("sankouyi", [ann, bo, 0]) == {ann: 2, bo: 0, 0: 0}
    assert standings_of(ann)["sankouyi"].counters == {"bombs": 2}
    assert [place.standing.points for place in leaderboard("sankouyi", Period.WEEK).places] == [120, -120]
