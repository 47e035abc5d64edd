import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from chaguan.tables import control
from chaguan.tables.models import Table
from chaguan.tables.rules.events import Arrived, WentAway
from chaguan.tables.rules.schedule import next_chore
from chaguan.tables.storage import due, log
from tests.support import playing

LATER = time.time() + 10**6


def stored(table_id):
    return Table.objects.get(pk=table_id).due


def add(table_id, event):
    return control.change(table_id, lambda draft: draft.add(event))


def test_a_table_without_sockets_is_due_when_its_next_chore_is_after_every_move(players):
    state = playing.deal(playing.private_table(players[:2], "sankouyi", bots=2))
    for _ in range(3):
        assert stored(state.id) == next_chore(state).due
        state = control.change(state.id, playing.plain_move)
    control.close_table(state.id)
    assert stored(state.id) is None


def test_a_table_is_left_to_the_process_that_holds_a_socket_until_that_closes(players):
    table_id = playing.deal(playing.private_table(players[:2])).id
    add(table_id, Arrived(0, "ours"))
    assert due.claim(LATER, {"ours"}, until=LATER + 1) == []
    state = add(table_id, WentAway(0, "ours"))
    assert stored(table_id) == next_chore(state).due


def test_only_what_is_due_is_claimed_and_by_one_process_until_the_claim_ends(players):
    soon = playing.deal(playing.private_table(players[:2], turn_seconds=10)).id
    playing.deal(playing.private_table(players[2:4], turn_seconds=600))
    now = time.time() + 60
    assert due.claim(now, (), until=now + 4) == [soon]
    assert due.claim(now + 3, (), until=now + 7) == []
    assert due.claim(now + 5, (), until=now + 9) == [soon]


def test_the_tables_of_dead_processes_are_claimed_once(players):
    tables = [playing.private_table(players[first : first + 2]) for first in (0, 2, 4)]
    for table_id, worker in zip(tables, "abc", strict=True):
        add(table_id, Arrived(0, worker))
        add(table_id, Arrived(1, worker))
    assert sorted(due.claim(0, {"b"}, until=LATER)) == sorted([tables[0], tables[2]])
    assert due.claim(0, {"b"}, until=LATER) == []


def test_a_release_never_overwrites_a_newer_change(players):
    table_id = playing.private_table(players[:2])
    attended = add(table_id, Arrived(0, "gone"))
    due.claim(0, (), until=LATER)
    left = add(table_id, WentAway(0, "gone"))
    due.release(attended, LATER)
    assert stored(table_id) == next_chore(left).due

    due.claim(LATER, (), until=LATER + 1)
    due.release(log.load(table_id), LATER + 1)
    assert stored(table_id) == next_chore(left).due


@pytest.mark.django_db(transaction=True)
def test_processes_that_claim_at_the_same_moment_share_the_tables_out():
    ids = [table.pk for table in Table.objects.bulk_create(Table(game="any", due=1) for _ in range(1200))]

    def claim(_):
        try:
            return due.claim(2, (), until=3)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        claimed = [table_id for some in pool.map(claim, range(6)) for table_id in some]
    assert sorted(claimed + due.claim(2, (), until=3)) == sorted(ids)
