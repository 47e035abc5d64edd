"""kill -9, again and again. The long run is a command: python -m tests.faults.killing --help"""

import argparse
import json
import random
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path

from tests.faults.crowd import Crowd
from tests.support import services
from tests.support.programs import ROOT
from tests.support.sites import Site
from tests.support.waiting import wait_until

WIRED = {"DJANGO_SETTINGS_MODULE": "tests.faults.tripwire", "PYTHONPATH": str(ROOT)}
MOMENTS = {"any": 6, "settling": 2, "settled": 2}  # with their weights


def kill(server, moment, chance):
    if moment == "any":
        time.sleep(chance.uniform(0, 0.5))
        server.kill()
        return
    wire = server.folder / f"{moment}-{server.popen.pid}"
    wire.touch()
    wait_until(lambda: not server.running, "a hand to be settled on this process")
    assert not wire.exists(), f"the server died of something else:\n{server.log}"


def run(site, kills, seed):
    chance, moments = random.Random(seed), Counter()
    with closing(Crowd(site, seed=seed)) as crowd:
        for number in range(1, kills + 1):
            crowd.play_on()
            [moment] = chance.choices(list(MOMENTS), list(MOMENTS.values()))
            # A process that nobody is connected to settles nothing.
            server = chance.choice(crowd.regulars).server
            kill(server, moment, chance)
            moments[moment] += 1
            print(f"kill {number}: {moment}", flush=True)
            server.start()
        crowd.finish_a_hand()
        return {"kills": moments} | crowd.examine()


def main():
    parser = argparse.ArgumentParser(
        description="Kills real servers during play, then checks that nothing was lost."
    )
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument(
        "--seed", type=int, default=1, help="chooses the moments; the deals are the site's own"
    )
    parser.add_argument("--workers", type=int, default=1, help="more than one run on PostgreSQL and Redis")
    parser.add_argument("--server", choices=["daphne", "uvicorn"], default="daphne")
    options = parser.parse_args()
    with ExitStack() as stack:
        variables = dict(WIRED)
        if options.workers > 1:
            postgresql = stack.enter_context(services.running(services.PostgreSQL))
            redis = stack.enter_context(services.running(services.Redis))
            variables |= services.shared_by_workers(postgresql, redis)
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="chaguan-kills-")))
        site = stack.enter_context(closing(Site(folder, **variables)))
        site.serve_many(options.workers, "--server", options.server)
        print("Nothing was lost:", json.dumps(run(site, options.kills, options.seed)))


if __name__ == "__main__":
    main()
