"""One table's trouble must stay its own."""

from pathlib import Path

import pytest

from tests.faults.crowd import simple_move
from tests.support.plugins import add_plugin
from tests.support.sockets import Socket, deal, scored


@pytest.fixture
def with_brittle_game(tmp_path):
    add_plugin(tmp_path, "brittle", Path(__file__).with_name("brittle.py").read_text())
    for needed in (tmp_path / "static/brittle/table.js", tmp_path / "templates/brittle/rules.html"):
        needed.parent.mkdir(parents=True)
        needed.touch()
    return tmp_path


def test_an_engine_or_bot_that_raises_voids_its_own_hand_and_no_other(new_site, invite, with_brittle_game):
    server = new_site(PYTHONPATH=with_brittle_game).serve()
    crowd = invite(server.site)
    ann, bob, lone = server.site.players(3)
    pair = server.api(ann, "tables/", {"game": "brittle", "seats": 2})["id"]
    server.api(bob, f"tables/{pair}/join/", {})
    with_bot = server.api(lone, "tables/", {"game": "brittle", "seats": 2, "bots": 1})["id"]

    with Socket(server, pair, ann) as first, Socket(server, pair, bob) as second:
        deal([first, second])
        declaration = simple_move(first.state["view"]) | {"declare": True}
        assert first.refusal("act", **first.move(declaration)) == "failed"
        assert second.until(scored)["result"] == {"status": "void"}
        first.until(scored)
        deal([first, second])  # the table itself is none the worse
    with Socket(server, with_bot, lone) as socket:
        socket.send("ready")
        assert socket.until(scored)["result"] == {"status": "void"}

    crowd.play_on()
    crowd.examine()
    for table_id, error in ((pair, "KeyError"), (with_bot, "ValueError")):
        assert any(table_id in line and error in line for line in server.log.splitlines())
    assert "hidden: (" not in server.log
