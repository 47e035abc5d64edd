import random
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from chaguan.tournaments.models import Result
from chaguan.tournaments.standings import standings
from tests.platform.tournaments.steps import counted_by_hand


def fill(tournament, results, seats):
    entries = {
        name: tournament.entries.create(player=Player.objects.get_or_create(username=name)[0], seat=seat)
        for name, seat in seats.items()
    }
    Result.objects.bulk_create(
        Result(tournament=tournament, entry=entries[name], board=board, seat=seats[name], points=points)
        for (name, board), points in results.items()
    )
    return tournament


def read(caller, tournament):
    return caller.read(f"tournaments/{tournament.pk}/")["standings"]


@pytest.fixture
def example(hold):
    """The one in docs/tournaments.md."""
    results = {("A", 1): 6, ("A", 2): -2, ("B", 1): 1, ("B", 2): -2, ("C", 1): 1}
    return fill(hold(), results, dict.fromkeys("CBA", 0))


def test_the_manuals_example(example, anyone):
    assert read(anyone, example) == [
        {"username": "A", "rank": 1, "percent": 83.33, "points": 2.5, "boards": 2},
        {"username": "B", "rank": 2, "percent": 33.33, "points": 1, "boards": 2},
        {"username": "C", "rank": 3, "percent": 12.5, "points": 0.5, "boards": 1},
    ]


@pytest.mark.parametrize("seed", range(12))
def test_they_agree_with_a_count_pair_by_pair(hold, anyone, seed):
    chance = random.Random(seed)
    seats = {f"n{number}": chance.randrange(3) for number in range(chance.randint(1, 14))}
    results = {
        (name, board): chance.randint(-2, 2) for name in seats for board in (1, 2, 3) if chance.random() < 0.7
    }

    lines = read(anyone, fill(hold(boards=3), results, seats))

    assert {line["username"]: line for line in lines} == counted_by_hand(results, seats)
    assert [line["rank"] for line in lines] == sorted(line["rank"] for line in lines)


def test_a_lone_entrant_is_average_and_ties_share_a_rank(hold, anyone):
    results = {("alone", 1): -9, ("x", 1): 3, ("y", 1): 3}

    lines = read(anyone, fill(hold(), results, {"alone": 1, "x": 0, "y": 0, "idle": 0}))

    assert [(line["rank"], line["percent"]) for line in lines] == [(1, 50), (1, 50), (1, 50), (4, 0)]


@pytest.mark.parametrize("fate", [{"is_active": False}, {"banned_until": timezone.now() + timedelta(days=9)}])
def test_a_closed_or_banned_account_is_left_off(example, anyone, client, fate):
    Player.objects.filter(username="A").update(username="Vanished", **fate)
    example.stopped = True
    example.save()

    lines = read(anyone, example)

    assert [(line["username"], line["rank"], line["percent"]) for line in lines] == [
        ("B", 1, 33.33),
        ("C", 2, 12.5),
    ]
    for path in (f"/tournaments/{example.pk}/", f"/api/v1/tournaments/{example.pk}/"):
        assert "Vanished" not in client.get(path).text + client.get(f"{path}boards/1/").text


def test_they_take_two_queries(example, django_assert_num_queries):
    with django_assert_num_queries(2):
        assert len(standings(example)) == 3


def test_pages_reach_everyone_once_while_play_goes_on(hold, anyone):
    seats = {f"n{number}": 0 for number in range(7)}
    tournament = fill(hold(), {(name, 1): place // 2 for place, name in enumerate(seats)}, seats)
    before = read(anyone, tournament)

    page = anyone.read(f"tournaments/{tournament.pk}/", limit=2)
    for place, entry in enumerate(tournament.entries.order_by("pk")):
        entry.results.create(tournament=tournament, board=2, seat=0, points=-place)
    lines = page["standings"]
    while page["standings_next"]:
        page = anyone.read(page["standings_next"])
        lines += page["standings"]

    assert lines == before != read(anyone, tournament)
