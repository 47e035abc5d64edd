import time
from datetime import timedelta
from functools import partial
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from chaguan.jobs import queue
from chaguan.site import current, maintenance
from chaguan.site.models import Settings
from chaguan.tables import control, holding
from chaguan.tables.rules import commands, schedule
from chaguan.tables.rules.events.table import RETURN_SECONDS
from chaguan.tables.storage import log
from chaguan.tables.storage.maintenance import hands_running
from chaguan.tournaments import closing, daily, entering
from chaguan.tournaments.models import Tournament
from tests.platform.tournaments.steps import advance
from tests.support import clubs, playing, sockets


def switch(turn):
    """With the job that visits the tables."""
    turn()
    current.refresh()
    while queue.run_due(slow=False):
        pass


@pytest.fixture
def table_of(people, hold):
    def make(kind):
        (player,) = people(1)
        if kind == "room":
            return playing.room_table([player], "bazhang-novice")
        if kind == "tournament":
            return entering.join(player, hold())
        if kind == "club":
            return clubs.club_table(clubs.club_of(player), [player], bots=1)
        return playing.private_table([player], bots=1, hands=4)

    return make


@pytest.mark.parametrize("kind", ["room", "private", "club", "tournament"])
def test_a_hand_finishes_and_the_next_waits_until_it_is_over(table_of, kind):
    table = table_of(kind)
    before = playing.deal(table)
    switch(maintenance.start)
    assert schedule.next_chore(log.load(table)) == schedule.next_chore(before)
    assert hands_running() == 1
    assert playing.play_out(table).hand.ending.status == "finished"

    waiting = playing.deal(table)
    assert (waiting.live_hand, hands_running()) == (None, 0)
    assert schedule.next_chore(waiting) is None  # nobody is unseated, however long it takes

    switch(maintenance.end)
    assert log.load(table).live_hand.id != before.hand.id
    assert log.load(table).hands_played == hands_running() == 1


def test_it_holds_before_the_job_has_run_and_at_new_tables_and_all_are_let_go(table_of, monkeypatch):
    monkeypatch.setattr(holding, "TABLES_AT_ONCE", 2)
    tables = [table_of("private")]
    maintenance.start()
    current.refresh()
    tables += [table_of("private") for _ in range(4)]
    assert [playing.deal(table).hand for table in tables] == [None] * 5
    switch(maintenance.end)
    assert hands_running() == 5


def test_a_hand_that_nobody_bids_for_is_not_dealt_again(people):
    table = playing.private_table(people(4), "sankouyi")
    state = playing.deal(table)
    maintenance.start()
    current.refresh()
    for _ in range(4):
        (seat,) = state.hand.to_act
        move = {"hand_id": state.hand.id, "nth": state.hand.nth[seat], "action": {"type": "pass"}}
        state = control.change(table, partial(commands.act, player=state.occupant(seat).player, **move))
    assert (state.hand.ending.status, state.hands_ended, hands_running()) == ("redeal", 0, 0)


def test_someone_who_got_ready_long_ago_is_asked_again(table_of, monkeypatch):
    table = table_of("room")
    switch(maintenance.start)
    playing.deal(table)
    later = time.time() + 3600
    monkeypatch.setattr(time, "time", lambda: later)
    switch(maintenance.end)
    state = log.load(table)
    assert state.hand is None
    assert schedule.next_chore(state).due > later
    assert playing.deal(table).live_hand


def test_a_deal_and_a_move_do_not_ask(people):
    table = playing.private_table(people(2))
    with CaptureQueriesContext(connection) as made:
        assert playing.deal(table).live_hand
        control.change(table, playing.plain_move)
    assert [query for query in made if "site_" in query["sql"]] == []


def test_a_process_with_old_settings_follows_the_tables_log_and_is_not_stuck(table_of, monkeypatch):
    table = table_of("private")
    switch(maintenance.start)
    monkeypatch.setattr(current, "_known", Settings())
    assert playing.deal(table).hand is None

    current.refresh()
    maintenance.end()
    assert playing.deal(table_of("private")).live_hand


def test_a_live_round_loses_no_time_and_no_board(hold, people, clock):
    tournament = hold("live", seats=2, boards=2, boards_per_round=1)
    for player in people(2):
        entering.join(player, tournament)
    clock(tournament.opens_at)
    advance(tournament)
    table = tournament.open_tables().first().pk
    round_ends, closes, seated = tournament.round_ends_at, tournament.closes_at, log.load(table).seats
    switch(maintenance.start)
    assert schedule.next_chore(log.load(table)) is None

    clock(tournament.opens_at + timedelta(days=1))
    advance(tournament)
    assert (tournament.round, closing.find(None, tournament.pk).closed_at) == (1, None)

    switch(maintenance.end)
    advance(tournament)
    lost = timedelta(days=1, seconds=RETURN_SECONDS)
    assert (tournament.round, tournament.round_ends_at, tournament.closes_at) == (
        1,
        round_ends + lost,
        closes + lost,
    )
    state = log.load(table)
    assert schedule.deal_at(state) == state.resumed_at + RETURN_SECONDS + state.policy.deal_within
    assert playing.deal(table).live_hand.players == tuple(each.who for each in seated)


def test_a_late_close_does_not_move_next_weeks_nor_the_daily_deal(hold, clock):
    deal = daily.todays_deal("bazhang")
    maintenance.start()
    weekly = hold(weekly=True)
    planned = weekly.closes_at
    clock(weekly.held_since + timedelta(hours=5))
    maintenance.end()
    weekly.refresh_from_db()
    assert weekly.closes_at == planned + timedelta(hours=5)
    assert Tournament.objects.get(pk=deal.pk).closes_at == deal.closes_at
    closing.close(weekly)
    assert Tournament.objects.get(weekly=True, closed_at=None).closes_at == planned + timedelta(weeks=1)


def test_the_operator_and_the_players_are_told(owner, table_of, client, anyone, clock):
    table = table_of("private")
    playing.deal(table)
    clock(timezone.now())
    owner.do("start-maintenance", Settings(), note="<三点>恢复")
    current.refresh()
    assert "&lt;三点&gt;恢复" in client.get("/").text
    assert anyone.read("site/")["maintenance"]["hands_running"] == 1
    assert "1 hand is still running" in owner.get("/admin/").text
    playing.play_out(table)
    assert "a few seconds" in owner.page(Settings()).text
    assert not anyone.read("site/")["maintenance"]["play_has_stopped"]
    clock(timezone.now() + maintenance.KNOWN_TO_ALL_AFTER)
    assert anyone.read("site/")["maintenance"]["play_has_stopped"]
    assert "No hand is running" in owner.page(Settings()).text

    call_command("maintenance", "--wait", stdout=(printed := StringIO()))
    assert printed.getvalue() == "Maintenance is on. Hands running: 0.\n"
    owner.do("end-maintenance", Settings())
    current.refresh()
    assert anyone.read("site/")["maintenance"] is None


def test_every_process_stops_dealing_tells_its_sockets_and_starts_again(cluster):
    servers, (ann, bo) = cluster.serve_many(2), cluster.players(2)
    table = servers[0].api(ann, "tables/", {"game": "bazhang", "seats": 2, "turn_seconds": 600})["id"]
    servers[1].api(bo, f"tables/{table}/join/", {})
    with sockets.Socket(servers[0], table, ann) as first, sockets.Socket(servers[1], table, bo) as second:
        both = first, second
        sockets.deal(both)
        cluster.call(maintenance.start, "三点恢复")
        assert [socket.expect("site")["maintenance_note"] for socket in both] == ["三点恢复"] * 2
        sockets.play_out(both)
        for socket in both:
            socket.send("ready")
        state = first.until(lambda state: all(seat["ready"] for seat in state["table"]["seats"]))
        assert not sockets.playing(state)
        with sockets.Socket(servers[1], table, ann) as late:
            assert late.read()["type"] == "state"
            assert late.expect("site")["maintenance"]

        cluster.call(maintenance.end)
        assert second.until(lambda each: each["hand"] != state["hand"])["table"]["playing"]
