"""Two workers on PostgreSQL and Redis, with every table's seats spread over both."""

import pytest


@pytest.fixture
def crowd(cluster, invite):
    cluster.serve_many(2)
    return invite(cluster)


def test_the_other_worker_takes_over_from_one_that_is_killed(cluster, crowd):
    cluster.servers[0].kill()
    crowd.outlast_the_clocks()
    crowd.finish_a_hand()
    crowd.examine()


def test_play_goes_on_through_restarts_of_redis_and_of_postgresql(
    cluster, crowd, redis_server, postgresql_server
):
    redis_server.kill()
    crowd.play_on()
    redis_server.start()
    crowd.finish_a_hand()

    postgresql_server.crash()
    try:
        assert [server.http.get("/healthz").status_code for server in cluster.servers] == [503, 503]
        crowd.outlast_the_clocks()
    finally:
        postgresql_server.start()
    assert [server.http.get("/healthz").status_code for server in cluster.servers] == [200, 200]
    crowd.finish_a_hand()
    crowd.examine()
