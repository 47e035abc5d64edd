import csv
import random
from datetime import timedelta
from itertools import count

import pytest
from django.utils import timezone

from accounts.models import Player
from chaguan.api.routes import leaderboards
from chaguan.ladders.standings import Score, record_hand

BOARD = "leaderboards/bazhang/"
_hand_ids = count()


def score(points_by_name, days_ago=0, game="bazhang"):
    scores = [
        Score(Player.objects.get_or_create(username=name)[0].pk, points, points < -40, {})
        for name, points in points_by_name.items()
    ]
    record_hand(str(next(_hand_ids)), game, scores, timezone.now() - timedelta(days_ago))


def places(rows):
    return [(row["rank"], row["username"], row["points"]) for row in rows]


@pytest.mark.parametrize("limit", [1, 2, 50])
def test_best_first_and_ties_share_a_rank(anyone, limit):
    score({"low": -5, "top": 60, "tied": 3, "also": 3})

    rows = anyone.rows(BOARD, limit=limit)

    assert places(rows) == [(1, "top", 60), (2, "tied", 3), (2, "also", 3), (4, "low", -5)]
    assert {"level": 1, "title": "助科", "hands": 1, "wins": 1, "escapes": 0}.items() <= rows[0].items()


@pytest.mark.parametrize("period", ["week", "month"])
def test_a_period_counts_only_its_own_hands_but_keeps_the_level(anyone, period):
    score({"veteran": 200}, days_ago=40)
    score({"veteran": 1, "newcomer": 9})

    rows = anyone.rows(BOARD, period=period)

    assert places(rows) == [(1, "newcomer", 9), (2, "veteran", 1)]
    assert rows[1]["level"] == 3
    past = anyone.rows(BOARD, period=period, day=timezone.localdate() - timedelta(40))
    assert places(past) == [(1, "veteran", 200)]


@pytest.mark.parametrize("period", ["all", "week", "month"])
def test_later_pages_show_the_board_as_it_stood_at_the_first(anyone, period):
    chance = random.Random(5)
    names = [f"player{number}" for number in range(16)]
    score({name: chance.randint(-3, 3) for name in names[:12]})
    before = anyone.rows(BOARD, period=period)

    seen = []
    for page in anyone.pages(BOARD, period=period, limit=2):
        seen += page
        for elsewhere in ({}, {"days_ago": 40}, {"game": "sankouyi"}):
            score({name: chance.randint(-60, 60) for name in chance.sample(names, 4)}, **elsewhere)

    assert seen == before != anyone.rows(BOARD, period=period)


def test_a_cursor_is_for_one_board_and_not_for_ever(anyone, monkeypatch):
    score({"one": 2, "two": 1})
    following = anyone.read(BOARD, limit=1)["next"]

    assert anyone.get(following.replace("bazhang", "sankouyi")).status_code == 400
    monkeypatch.setattr(leaderboards, "CURSOR_CHANGES", 1)
    assert anyone.get(following).status_code == 200
    score({"one": 2, "two": 1})
    assert anyone.get(following).status_code == 400


def test_the_csv_has_the_whole_board_and_names_stay_text(anyone, monkeypatch):
    monkeypatch.setattr(leaderboards, "ROWS_A_CHUNK", 2)
    score({"阿波": 7, "+1+1": 0, "Ann": -7})

    text = anyone.get("leaderboards/bazhang.csv").getvalue().decode()

    assert text.startswith("\ufeffrank,username,level,title,points,hands,wins,escapes\r\n")
    rows = csv.DictReader(text[1:].splitlines())
    assert places(rows) == [("1", "阿波", "7"), ("2", "'+1+1", "0"), ("3", "Ann", "-7")]
