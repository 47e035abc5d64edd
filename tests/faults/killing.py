"""kill -9, again and again. The long run is a command: python -m tests.faults.killing --help"""

import argparse
import json
import multiprocessing
import random
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from tests.faults.crowd import Crowd
from tests.faults.forking import ForkedServer
from tests.faults.parties import invite_parties
from tests.support import services
from tests.support.programs import ROOT
from tests.support.sites import Server, Site
from tests.support.waiting import wait_until

WIRED = {"DJANGO_SETTINGS_MODULE": "tests.faults.tripwire", "PYTHONPATH": str(ROOT)}
# With their weights. A table closes at the end of a match or a round, and opens for the next.
MOMENTS = {"any": 8, "settling": 2, "settled": 2, "closing": 1, "closed": 1, "opening": 1, "opened": 1}
KILLS_BETWEEN_CHECKS = 20  # that every table still moves


def kill(server, moment, chance):
    """Returns the moment, with the kind of table that it met."""
    if moment == "any":
        time.sleep(chance.uniform(0, 0.5))
        server.kill()
        return moment
    wire = server.folder / f"{moment}-{server.popen.pid}"
    wire.touch()
    wait_until(lambda: not server.running, f"a table to be {moment} on this process", seconds=120)
    kind = wire.read_text()
    assert kind, f"the server died of something else:\n{server.log}"
    wire.unlink()
    return f"{moment}: {kind}"


def run(site, kills, seed):
    """Returns the moments of the kills, and the totals of the play."""
    chance, moments = random.Random(seed), Counter()
    # Long clocks, since players who share busy cores with other sites may really be late.
    with closing(Crowd(site, seed=seed, patience=30)) as crowd:
        invite_parties(crowd)
        for number in range(kills):
            if number % KILLS_BETWEEN_CHECKS:
                crowd.come_back()
            else:
                crowd.play_on()
            [moment] = chance.choices(list(MOMENTS), list(MOMENTS.values()))
            # A process that nobody is connected to settles nothing.
            server = chance.choice(crowd.regulars).server
            moments[kill(server, moment, chance)] += 1
            print(".", end="", flush=True)
            server.start()
        crowd.finish_a_hand()
        return moments, crowd.examine()


def run_on_a_new_site(options, data, number):
    with ExitStack() as stack:
        variables = WIRED | {"OPENBLAS_NUM_THREADS": 1}
        if options.workers > 1:
            postgresql = stack.enter_context(services.running(services.PostgreSQL))
            redis = stack.enter_context(services.running(services.Redis))
            variables |= services.shared_by_workers(postgresql, redis)
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="chaguan-kills-")))
        site = stack.enter_context(closing(Site(folder, data=data, **variables)))
        if not data:
            site.run("migrate").check_returncode()
        kind = Server if options.cold else ForkedServer
        for _ in range(options.workers):
            site.servers.append(kind(site, ["--server", options.server], site.env))
            site.servers[-1].start()
        share = len(range(number, options.kills, options.sites))
        return run(site, share, f"{options.seed} {number}")


def migrated_data(folder):
    with closing(Site(folder)) as site:
        site.run("migrate").check_returncode()
        return site.data_dir


def main():
    parser = argparse.ArgumentParser(
        description="Kills real servers during play, then checks that nothing was lost."
    )
    parser.add_argument("--kills", type=int, default=100, help="over all the sites")
    parser.add_argument("--sites", type=int, default=1, help="how many separate sites run at once")
    parser.add_argument(
        "--seed", type=int, default=1, help="chooses the moments; the deals are the site's own"
    )
    parser.add_argument("--workers", type=int, default=1, help="more than one run on PostgreSQL and Redis")
    parser.add_argument("--server", choices=["daphne", "uvicorn"], default="daphne")
    parser.add_argument("--cold", action="store_true", help="start each server as a command, not as a fork")
    options = parser.parse_args()
    spawn = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory(prefix="chaguan-kills-") as folder,
        ProcessPoolExecutor(options.sites, spawn, max_tasks_per_child=1) as sites,
    ):
        data = migrated_data(Path(folder)) if options.workers == 1 else None
        outcomes = list(sites.map(partial(run_on_a_new_site, options, data), range(options.sites)))
    kills, totals = (sum(map(Counter, each), Counter()) for each in zip(*outcomes, strict=True))
    print("\nNothing was lost:", json.dumps({"kills": kills, **totals}, indent=2, sort_keys=True))


if __name__ == "__main__":
    main()
