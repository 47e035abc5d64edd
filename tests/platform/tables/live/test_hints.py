"""Hints are shared fairly, and never hold up a bot's move."""

import asyncio
from functools import partial
from pathlib import Path

from chaguan.tables.live import hints
from tests.support.plugins import add_plugin
from tests.support.sockets import deal, play_out
from tests.support.waiting import wait_until

HELD_HINTS = """
import pathlib, time
from games.advice import Advisor
from games.bazhang import Bazhang

HERE = pathlib.Path(__file__).parent

class Held(Advisor):
    def suggest(self, view, strength):
        with (HERE / "begun").open("a") as begun:
            begun.write(".")
        while not (HERE / "go").exists():
            time.sleep(0.05)
        return Bazhang.advisor.suggest(view, strength)

class Slow(Bazhang):
    slug, advisor, folders = "slow", Held(), (HERE,)

GAME = Slow()
"""


def test_a_crowd_of_hints_is_worked_out_once_each_and_bots_play_on(new_site, gather, connect, tmp_path):
    add_plugin(tmp_path, "slow", HELD_HINTS)
    for needed in map(Path, ("static/slow/table.js", "templates/slow/rules.html")):
        (tmp_path / needed).parent.mkdir(parents=True)
        (tmp_path / needed).touch()
    server = new_site(PYTHONPATH=tmp_path).serve()
    greedy, modest = seats = gather(server, "slow", people=2, strong_hints=False)
    deal(seats)
    askers = [*seats, *(connect(server, greedy.table_id, greedy.visitor) for _ in range(15))]
    for socket in askers:
        socket.send("hint")
        socket.sync()
    wait_until((tmp_path / "begun").exists, "a hint to be begun")

    [elsewhere] = gather(server, "bazhang", people=1, bots=1)
    deal([elsewhere])
    elsewhere.until(lambda state: state["to_act"] == [state["seat"]])  # the bot has moved

    (tmp_path / "go").touch()
    answers = {socket: socket.expect("hint")["actions"] for socket in askers}
    assert [socket for socket in askers if answers[socket] != answers[greedy]] == [modest]
    assert (tmp_path / "begun").read_text() == ".."
    assert play_out(seats)["result"]["status"] == "finished"


async def test_players_take_turns_and_a_failure_is_not_remembered():
    queue, order = hints.HintQueue(), []

    async def work_out(position):
        order.append(position)
        await asyncio.sleep(0)
        if order == ["ann 1"]:
            raise OSError
        return [position]

    def ask(position):
        return queue.hints(position.split()[0], position, partial(work_out, position))

    await asyncio.gather(*map(ask, ["ann 1", "ann 2", "ann 3", "bob 1"]), return_exceptions=True)
    assert order == ["ann 1", "bob 1", "ann 2", "ann 3"]
    assert await ask("ann 1") == ["ann 1"]
