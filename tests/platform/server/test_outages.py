"""A database that is away, full or read-only is reported as such, to players and to the operator."""

import os
import subprocess

import psutil
import pytest
from django.db import OperationalError, connection
from django.test import Client

from accounts.models import Player
from tests.support.programs import CHAGUAN, require

PAGES = ["/", "/games/bazhang/", "/ladders/bazhang/", "/accounts/settings/", "/admin/", "/no-such-page/"]
ROUTES = ["/api/v1/me/", "/api/v1/rooms/", "/api/v1/hands/", "/api/v1/leaderboards/bazhang/"]
QUICK_MATCH = "/rooms/bazhang-practice/join/"
HEADINGS = {"zh-CN": "茶馆暂时歇业", "zh-TW": "茶館暫時歇業", "en": "Closed for a moment"}


def assert_unavailable(reply):
    assert (reply.status_code, "Retry-After" in reply.headers) == (503, True), reply.url
    if reply.url.path.startswith("/api/"):
        assert reply.json()["code"] == "unavailable"
    else:
        assert HEADINGS[reply.request.headers.get("Accept-Language", "zh-CN")] in reply.text


def test_without_postgresql_every_route_is_unavailable_until_it_is_back(new_site, postgresql_server):
    server = new_site(DATABASE_URL=postgresql_server.new_database()).serve()
    player = server.site.player()
    postgresql_server.stop()
    try:
        for path in PAGES + ROUTES:
            assert_unavailable(server.http.get(path, headers=player.cookie))
        for path in ROUTES:
            assert_unavailable(server.http.get(path, headers=player.headers))
        for language in HEADINGS:
            assert_unavailable(server.http.get("/", headers={"Accept-Language": language}))
        assert server.http.get("/static/chaguan/site.css", headers=player.cookie).is_success
    finally:
        postgresql_server.start()
    assert server.http.get("/api/v1/me/", headers=player.cookie).json()["username"] == player.name
    assert "the database failed" in server.log
    assert "Traceback" not in server.log


def test_on_a_full_disk_what_must_write_is_unavailable_and_the_rest_goes_on(new_site):
    server = new_site().serve()
    player, process = server.site.player(), psutil.Process(server.popen.pid)
    server.http.get("/")
    form = {"csrfmiddlewaretoken": server.http.cookies["csrftoken"]}
    room = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (8192, room[1]))  # enough for its log, and for no page of SQLite's
    assert_unavailable(server.http.post(QUICK_MATCH, data=form))
    assert_unavailable(server.http.post("/api/v1/rooms/bazhang-practice/join/", headers=player.headers))
    assert server.http.get("/ladders/bazhang/").is_success
    process.rlimit(psutil.RLIMIT_FSIZE, room)
    assert server.http.post(QUICK_MATCH, data=form).headers["Location"].startswith("/tables/")


def test_a_session_that_cannot_be_saved_is_not_blamed_on_the_request(db, settings):
    def refuse_updates(execute, sql, *arguments):
        if sql.startswith('UPDATE "django_session"'):
            raise OperationalError("database or disk is full")
        return execute(sql, *arguments)

    settings.SESSION_SAVE_EVERY_REQUEST = True
    (client := Client()).force_login(Player.objects.create_user("Ann"))
    with connection.execute_wrapper(refuse_updates):
        reply = client.get("/")
    assert (reply.status_code, reply["Refresh"]) == (503, "10")


@pytest.mark.parametrize("part", [".", "chaguan.sqlite3"])
def test_a_read_only_data_folder_is_named_as_the_cause(new_site, part):
    site = new_site()
    (site.data_dir / part).chmod(0o500)
    command = [CHAGUAN, "serve", "--port", "0"]
    if os.geteuid() == 0:  # root would write there all the same
        command = [require("setpriv", install="util-linux"), "--bounding-set=-dac_override", *command]
    attempt = subprocess.run(command, env=site.env, capture_output=True, text=True, timeout=100)
    (site.data_dir / part).chmod(0o700)
    assert attempt.returncode == 1
    assert f"the data folder {site.data_dir} is read-only" in attempt.stderr
