"""`replay`, `hint` and `verify`, as real processes."""

import json
import os
import subprocess

import pytest

from tests.games.cases import case, exported_hand
from tests.support.programs import CHAGUAN

FINISHED = case("a head pair of aces wins 14")


@pytest.fixture
def start(tmp_path):
    """Starts a command where it can have no database, and afterwards checks that it made no data folder."""
    environment = os.environ | {"CHAGUAN_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": "nothing://"}
    environment.pop("PYTHONUNBUFFERED", None)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    yield lambda *arguments: subprocess.Popen([CHAGUAN, *arguments], env=environment, text=True, **pipes)
    assert not (tmp_path / "data").exists()


def finish(process, text=""):
    output, errors = process.communicate(text)
    assert "Traceback" not in errors
    return process.returncode, [json.loads(line) for line in output.splitlines()], errors


def ask(process, line):
    print(line, file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def test_replay_answers_each_line_as_it_arrives_and_goes_on_after_a_bad_one(start):
    replay, line = start("replay", "-"), json.dumps(FINISHED)
    assert ask(replay, line) == {"status": "finished", "points": [12, -12]}
    assert ask(replay, line[: line.index(",") + 1])["reason"].startswith("line 2: not JSON")
    assert ask(replay, line.replace("AS", "1S"))["reason"] == "line 3: deal: unknown card '1S'"
    assert ask(replay, json.dumps(FINISHED, indent=2))["status"] == "finished"
    assert finish(replay) == (1, [], "")


def test_an_illegal_record_is_no_failure_of_replay(start, tmp_path):
    path = tmp_path / "手牌.json"
    path.write_text(json.dumps([case("a leader may not pass"), FINISHED], indent=2), encoding="utf-16")
    code, results, _ = finish(start("replay", str(path)))
    assert (code, [result["status"] for result in results]) == (0, ["illegal", "finished"])


def test_a_missing_file_is_named(start, tmp_path):
    code, results, errors = finish(start("replay", str(tmp_path / "absent.jsonl")))
    assert (code, results) == (2, [])
    assert "absent.jsonl" in errors


def test_replay_stops_quietly_when_its_reader_does(start):
    replay = start("replay", "-")
    replay.stdout.close()
    assert replay.communicate(json.dumps(FINISHED))[1] == ""


def test_hint_answers_each_line_as_it_arrives(start):
    hint = start("hint", "-")
    action = ask(hint, json.dumps(FINISHED | {"actions": []}))["action"]
    assert (action["seat"], action["type"]) == (0, "arrange")
    assert ask(hint, json.dumps(FINISHED))["status"] == "finished"
    assert finish(hint) == (0, [], "")


def test_verify_takes_a_page_of_the_api(start):
    page = {"results": [exported_hand("bazhang"), exported_hand("sankouyi")], "next": None}
    code, verdicts, _ = finish(start("verify", "-"), json.dumps(page))
    assert (code, [verdict["status"] for verdict in verdicts]) == (0, ["verified", "verified"])


def test_verify_fails_if_any_hand_does(start):
    lines = f"{json.dumps(FINISHED)}\n{json.dumps(exported_hand('bazhang'))}\n"
    code, (first, second), errors = finish(start("verify", "-"), lines)
    assert (code, first["reason"], second["status"]) == (1, "line 1: the record has no `proof`", "verified")
    assert "1 of 2" in errors


def test_verify_does_not_pass_on_nothing(start):
    code, verdicts, errors = finish(start("verify", "-"))
    assert (code, verdicts) == (1, [])
    assert "no hand to verify" in errors
