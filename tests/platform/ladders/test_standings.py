from datetime import UTC, date, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from chaguan.ladders.models import Standing
from chaguan.ladders.periods import Period
from chaguan.ladders.queries import standings_of
from chaguan.ladders.standings import Score, Step, levels_of, record_hand
from tests.support.books import GAME, book_hand, players
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db


def test_a_hand_is_recorded_once():
    ann, bo = (player.pk for player in players("ann", "bo"))
    scores = [Score(ann, 120, False, {"bombs": 2, "banker": 0}), Score(bo, -120, True, {})]
    for _ in range(2):
        assert record_hand("h", GAME, scores, timezone.now()) == {ann: Step(120, 0, 2), bo: Step(-120, 0, 0)}
    assert levels_of(GAME, [ann, bo, 0]) == {ann: 2, bo: 0, 0: 0}
    assert levels_of("another", [ann]) == {ann: 0}
    assert standings_of(ann)[GAME].figures() == {
        "points": 120,
        "hands": 1,
        "wins": 1,
        "escapes": 0,
        "counters": {"bombs": 2},
    }
    assert standings_of(bo)[GAME].figures() == {
        "points": -120,
        "hands": 1,
        "wins": 0,
        "escapes": 1,
        "counters": {},
    }


@pytest.mark.django_db(transaction=True)
def test_hands_recorded_at_once_each_count_once():
    (ann,) = players("ann")
    scores = [Score(ann.pk, 7, False, {"bombs": 1})]
    at_once(*(lambda hand=hand: record_hand(hand, GAME, scores, timezone.now()) for hand in "aabb"))
    assert [(s.points, s.hands, s.counters) for s in Standing.objects.all()] == [(14, 2, {"bombs": 2})] * 3


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans by what its tables hold")
def test_dealing_and_settling_read_only_their_own_players_rows():
    four = players(*"abcd")
    with CaptureQueriesContext(connection) as made:
        levels_of(GAME, [player.pk for player in four])
        book_hand(four, [3, -1, -1, -1])
    reads = [query["sql"] for query in made if query["sql"].startswith("SELECT")]
    steps = [row[-1] for sql in reads for row in connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}")]
    assert steps
    assert [step for step in steps if "SCAN" in step or "leaderboard" in step] == []


def test_weeks_and_months_turn_at_the_sites_midnight():
    ann, bo = players("ann", "bo")
    book_hand([ann, bo], [1, -1], at=datetime(2026, 5, 31, 15, 59, tzinfo=UTC))  # Sunday night in Shanghai
    book_hand([ann, bo], [2, -2], at=datetime(2026, 5, 31, 16, 0, tzinfo=UTC))
    points = dict(Standing.objects.filter(player=ann).values_list("period", "points"))
    assert points == {"all": 3, "2026-05": 1, "2026-W22": 1, "2026-06": 2, "2026-W23": 2}


def test_a_week_is_not_split_by_the_new_year():
    assert Period.WEEK.key(date(2026, 12, 31)) == Period.WEEK.key(date(2027, 1, 3)) == "2026-W53"
