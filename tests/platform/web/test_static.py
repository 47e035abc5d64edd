"""Static files are kept for good, and only ever under the fingerprint of their content."""

import json
import os
import re

import pytest
from django.templatetags.static import static
from django.test import Client

from chaguan.web import fingerprints

GZIP = {"Accept-Encoding": "gzip"}


def restart():
    fingerprints.all_files.cache_clear()
    fingerprints.site_fingerprint.cache_clear()


@pytest.fixture
def plugin(settings, tmp_path):
    """A game's folder of static files."""
    settings.STATICFILES_DIRS = [*settings.STATICFILES_DIRS, tmp_path]
    (folder := tmp_path / "game").mkdir()
    (folder / "table.js").write_text("export const version = 1;")
    restart()
    yield folder
    restart()


def is_kept_for_good(reply):
    assert reply.status_code == 200
    return "immutable" in reply["Cache-Control"]


@pytest.mark.parametrize("name", ["chaguan/site.css", "sankouyi/table.js", "admin/css/base.css"])
def test_a_fingerprinted_file_is_kept_for_good_by_anyone(client, name):
    reply = client.get(static(name), headers=GZIP)
    assert is_kept_for_good(reply)
    assert (reply["Vary"], reply["Content-Encoding"]) == ("Accept-Encoding", "gzip")


@pytest.mark.parametrize("encoding", [{}, GZIP])
def test_a_plain_address_is_checked_each_time_and_not_sent_again(client, encoding):
    first = client.get("/static/chaguan/cards.js", headers=encoding)
    assert (first["Cache-Control"], first["Content-Type"]) == ("no-cache", "text/javascript; charset=utf-8")
    again = client.get("/static/chaguan/cards.js", headers=encoding | {"If-None-Match": first["ETag"]})
    assert (again.status_code, again.content) == (304, b"")


def test_an_upgrade_never_puts_new_content_under_an_old_fingerprint(client, plugin):
    old = static("game/table.js")
    before = client.get(old)
    assert is_kept_for_good(before)
    (plugin / "table.js").write_text("export const version = 2;")
    assert not is_kept_for_good(client.get(old))  # installed, but not yet restarted
    restart()
    left_open = client.get(old, headers={"If-None-Match": before["ETag"]})
    assert (is_kept_for_good(left_open), left_open.text) == (False, "export const version = 2;")
    assert static("game/table.js") != old
    assert is_kept_for_good(client.get(static("game/table.js")))


def test_the_fingerprint_does_not_depend_on_when_a_file_was_installed(plugin):
    address = static("game/table.js")
    os.utime(plugin / "table.js", (1, 1))
    restart()
    assert static("game/table.js") == address


def test_another_process_finds_the_same_addresses(client, db, server):
    def addresses(reply):
        return set(re.findall(r'/static/[^"#]+', reply.text))

    here = addresses(client.get("/"))
    assert any("/catalogs/" in address for address in here)
    assert addresses(server.http.get("/")) == here


def test_addresses_from_the_root_get_the_fingerprint(client, plugin):
    (plugin / "table.js").write_text('import "/static/chaguan/cards.js";')
    (plugin / "table.css").write_text("a { background: url(/static/game/felt.svg) }")
    assert client.get(static("game/table.js")).text == f'import "{static("chaguan/cards.js")}";'
    assert static("game/felt.svg") in client.get(static("game/table.css")).text


def test_a_sound_may_be_asked_for_in_parts(client, plugin):
    (plugin / "gong.mp3").write_bytes(b"0123456789")
    reply = client.get(static("game/gong.mp3"), headers={"Range": "bytes=2-3"})
    assert (reply.status_code, reply.content) == (206, b"23")


@pytest.mark.parametrize(
    "name", ["nothing.js", "chaguan", "chaguan/", "../manage.py", "catalogs/fr.js", "\0"]
)
def test_what_is_no_static_file_is_not_found(client, db, name):
    assert client.get(static("") + name).status_code == 404
    assert client.get(f"/static/{name}").status_code == 404


def test_a_file_that_an_upgrade_removed_is_not_found(client, db, plugin):
    address = static("game/table.js")
    (plugin / "table.js").unlink()
    assert client.get(address).status_code == 404


@pytest.mark.parametrize(("language", "word"), [("zh-CN", "红桃"), ("zh-TW", "紅桃")])
def test_a_page_names_the_catalogue_of_its_own_language(db, language, word):
    page = Client(headers={"Accept-Language": language}).get("/").text
    [address] = re.findall(r"/static/\w+/catalogs/[\w-]+\.js", page)
    anyone = Client(headers={"Accept-Language": "en"})
    reply = anyone.get(address)
    assert is_kept_for_good(reply)
    assert json.dumps(word)[1:-1] in reply.text
    assert reply["Vary"] == "Accept-Encoding"
    assert not is_kept_for_good(anyone.get(re.sub("[0-9a-f]{16}", "0" * 16, address)))


def test_while_developing_an_edit_shows_at_once(settings, plugin):
    settings.DEBUG = True
    assert static("game/table.js") == "/static/game/table.js"
    (plugin / "new.js").write_text("// new")
    assert Client().get("/static/game/new.js").text == "// new"
