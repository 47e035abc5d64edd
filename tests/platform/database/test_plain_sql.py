"""The ORM is the reference: what one writes, the other reads the same."""

from datetime import UTC, date, datetime

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.transaction import TransactionManagementError
from django.forms.models import model_to_dict

from accounts.models import Player, SentForm
from chaguan.database import plain_sql
from chaguan.ladders.models import Change, Standing

pytestmark = pytest.mark.django_db
AT = datetime(2026, 3, 4, 23, 59, 58, 123456, UTC)


def typed(row):
    return {name: (value, type(value)) for name, value in vars(row).items() if name != "_state"}


def test_rows_are_read_as_the_orm_reads_them():
    ids = [
        Player.objects.create(username=name, banned_until=at).pk for name, at in [("b", AT), ("a%s", None)]
    ]
    found = plain_sql.by_id(Player, [*reversed(ids), 0], lock=True)
    assert [typed(row) for row in found.values()] == [typed(Player.objects.get(pk=pk)) for pk in ids]


def test_inserted_rows_are_found_by_the_orm():
    player = Player.objects.create(username="a")
    facts = {"kind": "hand", "total": -(2**40), "at": AT, "day": date(2026, 3, 5), "reason": "'); 100% 对"}
    changes = [Change(player=player, hand_id=hand, counters={"炸弹": 2}, **facts) for hand in "xy"]
    plain_sql.insert(changes)
    stored = Change.objects.filter(**facts).order_by("pk")
    assert [model_to_dict(row, exclude=["id"]) for row in stored] == [
        model_to_dict(row, exclude=["id"]) for row in changes
    ]


def test_an_update_touches_only_the_named_fields_of_the_given_rows():
    player = Player.objects.create(username="a")
    rows = [Standing.objects.create(player=player, game=game) for game in "xyz"]
    for points, row in enumerate(rows, 1):
        row.points, row.wins = points, 9
    plain_sql.update(rows[:2], ["points"])
    assert list(Standing.objects.order_by("pk").values_list("points", "wins")) == [(1, 0), (2, 0), (0, 0)]


def test_no_ids_find_nothing():
    Player.objects.create(username="a")
    assert plain_sql.by_id(Player, []) == {}


def test_rows_can_be_changed_without_being_read():
    first, second, _ = (Player.objects.create(username=name).pk for name in "abc")
    plain_sql.change(Player, ["muted_until", "is_active"], {first: [AT, True], second: [None, False]})
    stored = Player.objects.order_by("pk").values_list("muted_until", "is_active")
    assert list(stored) == [(AT, True), (None, False), (None, True)]


def test_a_condition_never_reaches_beyond_the_given_ids():
    first, second, _ = (Player.objects.create(username=name).pk for name in "abc")
    found = plain_sql.columns(Player, "username", [first, second], "username = %s OR username = %s", "bc")
    assert found == [("b",)]


def test_a_row_whose_key_is_taken_is_left_out_and_spoils_no_transaction():
    first, second = SentForm(key="k", led_to="first"), SentForm(key="k", led_to="second")
    assert [plain_sql.insert_if_new(row) for row in (first, second)] == [True, False]
    assert typed(SentForm.objects.get()) == typed(first)
    assert (first._state.adding, second._state.adding) == (False, True)


@pytest.mark.parametrize("sql", ["SELECT %s, '5%%', '%%s', '?'", "SELECT %s WHERE 1 = 0"])
def test_a_query_gives_what_it_would_through_djangos_cursor(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql, ["%s ?"])
        assert plain_sql.query(sql, ["%s ?"]) == list(cursor.fetchall())


def test_the_drivers_errors_become_djangos():
    SentForm.objects.create(key="k")
    with pytest.raises(IntegrityError), transaction.atomic():
        plain_sql.insert([SentForm(key="k")])


def test_nothing_runs_in_a_transaction_that_has_failed():
    with transaction.atomic():
        transaction.set_rollback(True)
        with pytest.raises(TransactionManagementError):
            plain_sql.query("SELECT 1", [])


def test_whoever_watches_the_queries_sees_these(django_assert_num_queries):
    seen = []
    with connection.execute_wrapper(lambda execute, sql, *rest: seen.append(sql) or execute(sql, *rest)):
        plain_sql.query("SELECT 1", [])
    assert seen == ["SELECT 1"]
    with django_assert_num_queries(1):
        plain_sql.query("SELECT 1", [])
