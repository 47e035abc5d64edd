"""Clubs over real sockets, across two workers, and through the example."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.programs import ROOT
from tests.support.sockets import Socket, deal, play_out
from tests.support.waiting import wait_until


def start_club(server, owner, friends):
    club = server.api(owner, "clubs/", {"name": "牌友"})
    for friend in friends:
        server.api(friend, "clubs/join/", {"code": club["code"]})
        server.api(owner, f"clubs/{club['id']}/members/{friend.name}/", {"role": "member"})
    return club


def remove(server, club, by, whom):
    server.http.delete(
        f"/api/v1/clubs/{club['id']}/members/{whom.name}/", headers=by.headers
    ).raise_for_status()


def frames_until_closed(socket):
    with pytest.raises(ConnectionClosed):  # noqa: PT012
        while True:
            socket.read()
    return socket.frames


def test_the_socket_is_only_for_members(server):
    owner, member, outsider, pending, removed = server.site.players(5)
    club = start_club(server, owner, [member, removed])
    server.api(pending, "clubs/join/", {"code": club["code"]})
    table = server.api(owner, "tables/", {"game": "bazhang", "club": club["id"]})["id"]
    with Socket(server, table, removed) as watching:
        watching.expect("state")
        remove(server, club, owner, removed)
        frames_until_closed(watching)

    for barred in (outsider, pending, removed, None):
        with Socket(server, table, barred) as socket:
            assert [frame["type"] for frame in frames_until_closed(socket)] == ["error"]
    with Socket(server, table, member) as socket:
        assert socket.expect("state")["table"]["kind"] == "club"


def test_an_evening_across_two_workers(cluster):
    workers = one, two = cluster.serve_many(2)
    owner, *friends = cluster.players(7)
    club = start_club(one, owner, friends)
    at = f"clubs/{club['id']}/"
    preset = two.api(
        owner, f"{at}presets/", {"game": "bazhang", "seats": 2, "hands": 1, "strong_hints": False}
    )

    def sit(number):
        return workers[number % 2].api(friends[number], f"{at}presets/{preset['id']}/join/", {})["id"]

    with ThreadPoolExecutor(len(friends)) as pool:
        seated = list(pool.map(sit, range(len(friends))))
    assert sorted(map(seated.count, set(seated))) == [2, 2, 2]
    assert [row["free_seats"] for row in one.api(owner, f"{at}tables/")["results"]] == [2, 0, 0, 0]

    def play(table):
        pair = [friend for friend, own in zip(friends, seated, strict=True) if own == table]
        with Socket(one, table, pair[0]) as first, Socket(two, table, pair[1]) as second:
            deal([first, second])
            points = play_out([first, second])["result"]["points"]
            two.api(owner, f"{at}totals/")  # counted while the other tables are ending
            return {
                friend.name: points[each.state["seat"]]
                for friend, each in zip(pair, (first, second), strict=True)
            }

    with ThreadPoolExecutor(3) as pool:
        won = {name: points for result in pool.map(play, set(seated)) for name, points in result.items()}
    for worker in workers:
        assert {row["username"]: row["points"] for row in worker.api(owner, f"{at}totals/")["results"]} == won
    assert len(one.api(owner, f"{at}matches/finished/")["results"]) == 3

    # A table that is filled by its link is replaced, and a removal reaches a socket on the other worker.
    (waiting,) = one.api(owner, f"{at}tables/")["results"]
    for friend in friends[:2]:
        one.api(friend, f"tables/{waiting['id']}/join/", {})
    wait_until(lambda: len(two.api(owner, f"{at}tables/")["results"]) == 2, "the next table")
    with Socket(two, waiting["id"], friends[0]) as socket:
        socket.expect("state")
        remove(one, club, owner, friends[0])
        frames_until_closed(socket)
    assert cluster.run("audit").returncode == 0
    assert not any("Traceback" in worker.log for worker in workers)


def test_the_example_opens_a_table_and_prints_its_result(server):
    bot, *pair = server.site.players(3)
    club = start_club(server, bot, pair)
    command = [sys.executable, ROOT / "examples" / "club_bot.py", server.url, club["id"], "bazhang"]
    env = os.environ | {"CHAGUAN_TOKEN": bot.token, "no_proxy": "*"}

    with subprocess.Popen(
        [*command, "--hands=1", "--seats=2"], env=env, stdout=subprocess.PIPE, text=True
    ) as run:
        try:
            code = re.search(r"Table (\d+)", run.stdout.readline())[1]
            (table,) = {server.api(each, "tables/join/", {"code": code})["id"] for each in pair}
            with Socket(server, table, pair[0]) as first, Socket(server, table, pair[1]) as second:
                deal([first, second])
                points = play_out([first, second])["result"]["points"]
            printed = run.communicate(timeout=60)[0]
        finally:
            run.kill()

    assert set(printed.splitlines()) == {
        f"{each.name} {won:+}" for each, won in zip(pair, points, strict=True)
    }
