from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from chaguan.ladders.models import Standing
from chaguan.ladders.periods import Period
from chaguan.ladders.queries import leaderboard, rank_of, standings_of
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


def test_weeks_and_months_turn_at_the_sites_midnight():
    ann, bo = players("ann", "bo")
    book_hand([ann, bo], [1, -1], at=datetime(2026, 5, 31, 15, 59, tzinfo=UTC))  # Sunday night in Shanghai
    book_hand([ann, bo], [2, -2], at=datetime(2026, 5, 31, 16, 0, tzinfo=UTC))
    points = dict(Standing.objects.filter(player=ann).values_list("period", "points"))
    assert points == {"all": 3, "2026-05": 1, "2026-W22": 1, "2026-06": 2, "2026-W23": 2}


def test_a_week_is_not_split_by_the_new_year():
    assert Period.WEEK.key(date(2026, 12, 31)) == Period.WEEK.key(date(2027, 1, 3)) == "2026-W53"


def test_a_periods_board_has_its_own_points_but_all_time_levels():
    ann, bo = players("ann", "bo")
    book_hand([ann, bo], [600, -600], at=timezone.now() - timedelta(days=40))
    book_hand([ann, bo], [-5, 5])
    board = [
        (p.standing.player, p.standing.points, p.level.number) for p in leaderboard(GAME, Period.MONTH).places
    ]
    assert board == [(bo, 5, 0), (ann, -5, 4)]


@pytest.mark.parametrize("limit", [1, 2, 3, 7])
def test_pages_reach_everyone_once_and_equal_points_share_a_rank(limit):
    everyone = players(*"abcdefg")
    book_hand(everyone, [5, 9, 5, 5, -4, 0, -4])
    places = (board := leaderboard(GAME, limit=limit)).places
    while board.next:
        places += (board := leaderboard(GAME, after=board.next, limit=limit)).places
    assert " ".join(f"{p.rank}{p.standing.player}" for p in places) == "1b 2a 2c 2d 5f 6e 6g"
    assert [rank_of(place.standing) for place in places] == [place.rank for place in places]
