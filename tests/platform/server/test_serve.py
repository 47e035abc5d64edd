import pytest


@pytest.mark.parametrize("name", ["daphne", "uvicorn"])
def test_serves_and_stops_cleanly(new_site, name):
    server = new_site().serve("--server", name)
    assert server.http.get("/static/chaguan/cards.js").is_success
    assert server.stop() == 0
    assert server.url in server.log
    assert "createsuperuser" in server.log
    assert "Traceback" not in server.log


def test_serves_on_postgresql(cluster):
    assert cluster.serve().http.get("/admin/login/").is_success
