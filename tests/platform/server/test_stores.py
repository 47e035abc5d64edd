"""Other ways to reach the stores: PostgreSQL through PgBouncer, and Redis through a Unix socket and TLS."""

from contextlib import closing

import psycopg
import pytest

from tests.support import services
from tests.support.sites import Site
from tests.support.sockets import Socket, deal, play_out
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def site(postgresql_server, tmp_path_factory):
    with (
        services.running(services.RedisOverTLS) as redis,
        services.running(services.PgBouncer, postgresql_server) as pooler,
    ):
        variables = services.shared_by_workers(pooler, redis) | {
            "REDIS_URL": f"unix://{redis.folder}/redis.sock?db=2",
            "CHAGUAN_RATE_LIMITS": "on",
        }
        with closing(Site(tmp_path_factory.mktemp("pooled"), **variables)) as site:
            site.serve()
            site.serve(REDIS_URL=redis.url.replace("/0?", "/2?"))
            yield site
            assert not any("Traceback" in server.log for server in site.servers)


def read_lazily():
    from chaguan.tables.models import Room

    # Each query in between takes the pooler on to another backend.
    return [Room.objects.get(pk=room.pk).slug for room in Room.objects.iterator(chunk_size=1)]


def test_a_hand_and_its_chat_cross_between_workers(site):
    (one, other), (ann, bob) = site.servers, site.players(2)
    table_id = one.api(ann, "tables/", {"game": "bazhang", "seats": 2})["id"]
    other.api(bob, f"tables/{table_id}/join/", {})
    with Socket(one, table_id, ann) as here, Socket(other, table_id, bob) as there:
        deal([here, there])
        state = play_out([here, there])
        here.send("chat", text="好牌")
        assert there.expect("chat")["text"] == "好牌"
    assert other.api(bob, f"hands/{state['hand']}/")["result"] == state["result"]
    assert site.run("audit").returncode == 0


def test_rate_limits_are_shared(site):
    guesser = site.player()
    replies = [
        server.http.post("/api/v1/tables/join/", json={"code": "000000"}, headers=guesser.headers)
        for server in site.servers * 6
    ]
    assert [reply.status_code for reply in replies] == [404] * 10 + [429] * 2


def test_a_query_can_be_read_in_parts(site):
    assert "bazhang-practice" in site.call(read_lazily)


def test_a_worker_is_listed_for_as_long_as_it_lives(site):
    def listed():
        with psycopg.connect(site.env["DATABASE_URL"]) as watcher:
            here = "database = (SELECT oid FROM pg_database WHERE datname = current_database())"
            return watcher.execute(f"SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND {here}").rowcount

    assert "different secret key" in site.run("serve", "--port", 0, CHAGUAN_SECRET_KEY="another").stderr
    wait_until(lambda: listed() == 2, "the refused process to let go of its locks")
    site.servers[1].kill()
    wait_until(lambda: listed() == 1, "the killed worker to leave the list")
    site.servers[1].start()
