"""What only a running server can show."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.archives import finished_hand_id

EXAMPLES = Path(__file__).parents[3] / "examples"


def run_example(name, *arguments, token=""):
    env = os.environ | {"CHAGUAN_TOKEN": token, "no_proxy": "*", "PYTHONUTF8": "1"}
    command = [sys.executable, EXAMPLES / name, *arguments]
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=200)


@pytest.mark.parametrize("room", ["sankouyi-practice", "bazhang-practice"])
def test_the_example_bot_plays_a_hand_that_can_be_verified(server, tmp_path, room):
    visitor = server.site.player()

    bot = run_example("bot.py", server.url, room, token=visitor.token)

    assert (bot.returncode, bot.stderr) == (0, "")
    played = json.loads(bot.stdout)
    assert server.api(visitor, "me/")["table"] is None
    export = server.http.get("/api/v1/hands.ndjson", params={"player": visitor.name})
    assert (export.json()["id"], export.json()["result"]) == (played["hand"], played["result"])
    assert export.json()["proof"]["entropy"][played["seat"]]
    (tmp_path / "hands.ndjson").write_bytes(export.content)
    assert server.site.run("verify", tmp_path / "hands.ndjson").returncode == 0


def test_the_example_bot_says_why_it_cannot_sit(server):
    bot = run_example("bot.py", server.url, "bazhang-practice", token="revoked")

    assert bot.returncode == 1
    assert "token" in bot.stderr
    assert "Traceback" not in bot.stderr


def test_compressed_downloads_arrive_whole(server):
    name = server.site.player().name
    server.site.call(finished_hand_id, [name], "bazhang-novice")

    for path in ("hands.ndjson", "leaderboards/bazhang.csv"):
        reply = server.http.get(f"/api/v1/{path}")
        assert (reply.headers["Content-Encoding"], reply.headers["Transfer-Encoding"]) == ("gzip", "chunked")
        assert name in reply.text
    assert "Warning" not in server.log
