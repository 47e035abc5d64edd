from django.db import OperationalError, connection


def test_health_follows_the_database(client, db):
    def fail(*args):
        raise OperationalError

    assert client.get("/healthz").json() == {"status": "ok"}
    with connection.execute_wrapper(fail):
        assert client.get("/healthz").status_code == 503


def test_a_monitor_may_ask_by_address_over_plain_http(client, db, settings):
    settings.ALLOWED_HOSTS, settings.SECURE_SSL_REDIRECT = ["cards.example.com"], True
    assert client.get("/healthz", headers={"Host": "10.0.0.5:8001"}).status_code == 200


def test_metrics_need_the_token(client, db, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "sesame"
    for wrong in ("", "Bearer ", "Bearer sesam", "Bearer 芝麻"):
        assert client.get("/metrics", headers={"Authorization": wrong}).status_code == 404
    assert client.get("/metrics", headers={"Authorization": "Bearer sesame"}).status_code == 200


def test_requests_are_counted_by_pattern_and_never_by_path(client, db, settings):
    settings.METRICS_TOKEN = "sesame"
    client.get("/admin/login/")
    client.get("/made-up-by-a-caller")
    metrics = client.get("/metrics", headers={"Authorization": "Bearer sesame"}).text
    assert 'chaguan_http_requests_total{route="/admin/login/",status="200"}' in metrics
    assert "made-up" not in metrics
