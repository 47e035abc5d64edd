import json
from pathlib import Path

import pytest

from tests.support.plugins import add_plugin
from tests.support.sockets import deal

SLOW_GAME = """
import pathlib, time
from games.advice import Advisor
from games.bazhang import Bazhang

class Held(Advisor):
    def suggest(self, view, strength):
        while not pathlib.Path(__file__).with_name("go").exists():
            time.sleep(0.05)
        return Bazhang.advisor.suggest(view, strength)

class Slow(Bazhang):
    slug, advisor, folders = "slow", Held(), (pathlib.Path(__file__).parent,)

GAME = Slow()
"""


@pytest.mark.parametrize(
    "message",
    [
        {"type": "hint", "id": 7},
        {"type": "act", "hand": "old", "nth": 0, "action": {}, "id": "a"},
        {"type": "kick", "seat": 9, "id": 0},
        {"type": "act", "id": None},
        {"type": "nonsense", "id": "b"},
        {"type": "chat", "text": "长" * 2000, "id": 8},
        {"type": "hint"},
    ],
    ids=lambda message: f"{message['type']}-{message.get('id', 'none')}",
)
def test_an_error_repeats_the_id_of_the_request_that_it_refuses(server, gather, message):
    (socket,) = gather(server, "bazhang", people=1, bots=1)
    socket.connection.send(json.dumps(message))
    assert socket.expect("error").get("id", "none") == message.get("id", "none")


def test_a_socket_is_answered_while_its_hint_is_being_worked_out(new_site, gather, tmp_path):
    add_plugin(tmp_path, "slow", SLOW_GAME)
    for needed in map(Path, ("static/slow/table.js", "templates/slow/rules.html")):
        (tmp_path / needed).parent.mkdir(parents=True)
        (tmp_path / needed).touch()
    sockets = gather(new_site(PYTHONPATH=tmp_path).serve(), "slow", people=2, strong_hints=False)
    deal(sockets)
    sockets[0].send("hint")
    sockets[0].sync()
    assert "hint" not in [frame["type"] for frame in sockets[0].frames]
    (tmp_path / "go").touch()
    assert sockets[0].expect("hint")["actions"]
