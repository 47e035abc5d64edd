"""Two processes on PostgreSQL and Redis are one site."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

import psycopg
import pytest
from redis import Redis
from websockets.exceptions import ConnectionClosed

from tests.support import services
from tests.support.sites import Site
from tests.support.sockets import Socket, deal, play_out, scored


@pytest.fixture(scope="module")
def site(postgresql_server, tmp_path_factory):
    with services.running(services.Redis) as redis:
        variables = services.shared_by_workers(postgresql_server, redis) | {"CHAGUAN_RATE_LIMITS": "on"}
        with closing(Site(tmp_path_factory.mktemp("workers"), **variables)) as site:
            site.serve_many(2)
            yield site


def all_at_once(site, players, path):
    def post(server, player):
        return server.http.post(f"/api/v1/{path}", headers=player.headers)

    with ThreadPoolExecutor(len(players)) as threads:
        return list(threads.map(post, itertools.cycle(site.servers), players))


def facing_pair(site, **terms):
    """Two players' sockets to one table, each on a worker of its own."""
    (one, other), (ann, bob) = site.servers, site.players(2)
    table_id = one.api(ann, "tables/", {"game": "bazhang", "seats": 2} | terms)["id"]
    other.api(bob, f"tables/{table_id}/join/", {})
    return Socket(one, table_id, ann), Socket(other, table_id, bob), bob


def ban(player_id):
    from accounts import access
    from accounts.models import Player

    access.ban(Player.objects.get(pk=player_id), "cheating", datetime(2100, 1, 1, tzinfo=UTC))


def test_workers_that_start_together_do_not_race_on_migrations(site):
    assert not any("Traceback" in server.log for server in site.servers)
    rooms = site.servers[0].api(site.player(), "rooms/")["results"]
    assert sum(room["game"] in ("sankouyi", "bazhang", "shisanshui") for room in rooms) == 10


@pytest.mark.parametrize(
    ("variable", "reason"), [("REDIS_URL", "need Redis"), ("CHAGUAN_SECRET_KEY", "different secret key")]
)
def test_a_process_that_lacks_what_they_share_is_refused(site, variable, reason):
    attempt = site.run("serve", "--port", 0, **{variable: ""})
    assert attempt.returncode == 1
    assert reason in attempt.stderr


def test_moves_chat_and_presence_cross_between_workers(site):
    ann, bob, _ = facing_pair(site, seats=3, bots=1)
    with ann, bob:
        deal([ann, bob])
        assert play_out([ann, bob])["result"]["status"] == "finished"
        ann.send("chat", text="好牌")
        assert bob.expect("chat")["text"] == "好牌"
        assert not ann.sync()["table"]["seats"][1]["away"]
        bob.close()
        ann.until(lambda state: state["table"]["seats"][1]["away"])


def test_the_clock_acts_once_for_players_on_different_workers(site):
    ann, bob, _ = facing_pair(site, turn_seconds=1)
    with ann, bob:
        deal([ann, bob])
        assert ann.until(scored)["nth"] == bob.until(scored)["nth"] == 1


def test_news_still_crosses_after_a_quiet_spell_longer_than_the_timeouts(site):
    ann, bob, _ = facing_pair(site)
    with ann, bob, Redis.from_url(site.env["REDIS_URL"]) as redis:
        deal([ann, bob])
        redis.config_set("timeout", 4)  # hosted Redis drops idle clients, and redis-py gives up after 5 s
        time.sleep(7)
        redis.config_set("timeout", 0)
        ann.send("chat", text="还在吗")  # chat, because no sweeper would make up for its loss
        assert bob.expect("chat")["text"] == "还在吗"
        play_out([ann, bob])
        assert ann.until(scored)["result"] == bob.until(scored)["result"]


def test_a_ban_closes_sockets_on_any_worker(site):
    ann, bob, culprit = facing_pair(site)
    with ann, bob:
        bob.sync()
        site.call(ban, culprit.id)
        assert bob.expect("error")["code"] == "not_signed_in"
        with pytest.raises(ConnectionClosed, match="4401"):
            bob.read()


def test_quick_match_fills_whole_tables_from_both_workers(site):
    replies = all_at_once(site, site.players(8), "rooms/sankouyi-master/join/")
    tables = [reply.json()["id"] for reply in replies]
    assert [tables.count(table_id) for table_id in set(tables)] == [4, 4]


def test_of_ten_who_want_the_last_seat_one_sits(site):
    table_id = site.servers[0].api(site.player(), "tables/", {"game": "bazhang", "seats": 2})["id"]
    replies = all_at_once(site, site.players(10), f"tables/{table_id}/join/")
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 9


def test_rate_limits_are_counted_across_workers(site):
    guesser = site.player()
    replies = [
        server.http.post("/api/v1/tables/join/", json={"code": "000000"}, headers=guesser.headers)
        for server in site.servers * 6
    ]
    assert [reply.status_code for reply in replies] == [404] * 10 + [429] * 2


def test_a_rush_of_requests_opens_only_so_many_connections(site):
    def opened():
        with psycopg.connect(site.env["DATABASE_URL"]) as watcher:
            counting = "SELECT sessions FROM pg_stat_database WHERE datname = current_database()"
            return watcher.execute(counting).fetchone()[0]

    before = opened()
    with ThreadPoolExecutor(50) as threads:
        replies = list(threads.map(site.servers[0].http.get, ["/healthz"] * 150))
    assert all(reply.is_success for reply in replies)
    assert opened() - before < 30  # a connection for each request would make it 150
