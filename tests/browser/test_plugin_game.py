"""The example game, installed beside two bad plug-ins, played in a browser, and then uninstalled."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from games import registry
from tests.support.browsers import Pages
from tests.support.plugins import add_plugin, install_example
from tests.support.sites import Site
from tests.support.waiting import wait_until

SLUG, NAME, ROOM = "shidianban", "Ten and a Half", "shidianban-novice"


def let_bots_in_at_once():
    from chaguan.tables.models import Room

    Room.objects.filter(slug=ROOM).update(bots_after=0)


@pytest.fixture(scope="module")
def installed(tmp_path_factory, migrated_data):
    plugins = tmp_path_factory.mktemp("plugins")
    install_example(plugins)
    add_plugin(plugins, "broken", "import no_such_module")
    add_plugin(plugins, "clashing", "from games.bazhang import GAME")
    with closing(Site(tmp_path_factory.mktemp("site"), PYTHONPATH=plugins)) as site:
        shutil.copytree(migrated_data, site.data_dir)  # a site that has run without the game
        server = site.serve()
        site.call(let_bots_in_at_once)
        yield server
        assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="module")
def player(installed):
    return installed.site.player("茶客", is_staff=True, is_superuser=True)


@pytest.fixture(scope="module")
def hand(installed, player, browser):
    """A ranked hand, played by tapping from the lobby on, as the API then exports it."""
    with closing(Pages(browser)) as new_page:
        page = new_page(installed, player, screen="phone")
        page.goto("/")
        page.get_by_role("region", name=NAME).get_by_role("link", name="Rooms").tap()
        page.locator(f"form[action*='{ROOM}']").get_by_role("button").tap()
        page.locator(".actions [name=ready]").tap()
        page.get_by_role("button", name="Draw", exact=True).tap()
        expect(page.locator("#hand .card")).to_have_count(2)
        stand, sheet = page.get_by_role("button", name="Stand", exact=True), page.locator("#sheet[open]")
        expect(stand.or_(sheet)).to_be_visible()
        if stand.is_visible():  # the card drawn was no bust
            stand.tap()
        expect(sheet.locator(".open-hand")).to_have_count(4)
        expect(page.locator("#fairness")).to_have_attribute("data-verdict", "fair")
    (exported,) = installed.api(player, f"hands/?game={SLUG}")["results"]
    return exported


def page_of(server, visitor, path, language="en"):
    headers = {"Cookie": f"sessionid={visitor.session}", "Accept-Language": language}
    reply = server.http.get(path, headers=headers)
    assert reply.status_code == 200, path
    return reply.text


def test_the_bad_plugins_are_reported_at_start_up(installed):
    assert "`broken = broken:GAME` is left out" in installed.log
    assert "`clashing = clashing:GAME` is left out" in installed.log
    assert installed.log.count("games.W") == 2


@pytest.mark.parametrize(
    ("language", "name", "rule"), [("zh-CN", "十点半", "不设庄家"), ("zh-TW", "十點半", "不設莊家")]
)
def test_it_brings_its_rule_page_and_translations(installed, player, language, name, rule):
    assert name in page_of(installed, player, "/", language)
    assert rule in page_of(installed, player, f"/games/{SLUG}/rules/", language)
    assert json.dumps("停牌") in page_of(installed, player, "/language/catalog.js", language)


def test_it_is_in_the_api(installed, player, hand):
    assert installed.api(player, "games/")["results"][-1]["slug"] == SLUG
    rooms = [room["slug"] for room in installed.api(player, "rooms/")["results"] if room["game"] == SLUG]
    assert sorted(rooms) == [f"{SLUG}-master", ROOM, f"{SLUG}-practice"]
    seat = next(seat for seat, each in enumerate(hand["players"]) if not each["bot"])
    standing = installed.api(player, f"players/{player.name}/")["ladders"][SLUG]
    assert (standing["hands"], standing["points"]) == (1, hand["result"]["points"][seat])


def test_it_has_a_ladder_and_is_in_the_admin(installed, player, hand):
    assert 'href="/players/%E8%8C%B6%E5%AE%A2/"' in page_of(installed, player, f"/ladders/{SLUG}/")
    assert NAME in page_of(installed, player, "/admin/tables/room/add/")
    assert hand["id"] in page_of(installed, player, "/admin/archive/hand/")


def test_its_hand_can_be_stepped_through(installed, hand, new_page):
    page = new_page(installed)
    page.goto(f"/hands/{hand['id']}/")
    expect(page.locator("#fairness")).to_have_attribute("data-verdict", "fair")
    expect(page.locator("#position .card")).to_have_count(4)
    page.locator("#last").click()
    draws = sum(action["type"] == "draw" for action in hand["actions"])
    expect(page.locator("#position .card")).to_have_count(4 + draws)


def test_its_hand_replays_and_verifies(installed, hand, tmp_path):
    (path := tmp_path / "hand.json").write_text(json.dumps(hand))
    assert json.loads(installed.site.run("replay", path).stdout) == hand["result"]
    assert json.loads(installed.site.run("verify", path).stdout)["checked"] == ["deal", "actions", "result"]


def without_plugins(server, new_site):
    """Another site, on a copy of this one's data."""
    site, source = new_site(migrated=False), server.site.data_dir
    shutil.copytree(source, site.data_dir, ignore=shutil.ignore_patterns("*.sqlite3*"))
    ours, theirs = (sqlite3.connect(folder / "chaguan.sqlite3") for folder in (source, site.data_dir))
    with closing(ours), closing(theirs):
        ours.backup(theirs)
    return site.serve()


@pytest.mark.skipif("shidianban" in registry.installed(), reason="it is installed here for good")
def test_once_it_is_uninstalled_its_tables_close_and_its_hands_stay(
    installed, player, hand, new_site, new_page
):
    interrupted = installed.site.player()
    table = installed.api(interrupted, "tables/", {"game": SLUG, "bots": 3, "turn_seconds": 600})["id"]
    playing = new_page(installed, interrupted)
    playing.goto(f"/tables/{table}/")
    playing.locator(".actions [name=ready]").click()
    expect(playing.get_by_role("button", name="Draw", exact=True)).to_be_visible()

    server = without_plugins(installed, new_site)
    wait_until(lambda: server.api(interrupted, "me/")["table"] is None, "the table to close")
    assert server.http.get(f"/tables/{table}/").status_code == 404
    assert SLUG not in page_of(server, player, "/")
    for path in ("hands/", f"hands/?game={SLUG}", f"hands/?player={player.name}"):
        assert server.api(player, path)["results"] == [hand]
    for path in (f"/players/{player.name}/hands/", "/admin/archive/hand/", "/coins/"):
        assert hand["id"] in page_of(server, player, path)
    for path in (f"/players/{player.name}/", "/admin/", "/admin/tables/room/", "/admin/tables/table/"):
        page_of(server, player, path)
    page = new_page(server, player)
    page.goto(f"/hands/{hand['id']}/")
    expect(page.locator("#fairness")).to_have_attribute("data-verdict", "unproven")
    assert "Traceback" not in server.log
    audit = server.site.run("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr
