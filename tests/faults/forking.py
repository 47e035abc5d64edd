"""Servers that start at once, as forks of a process that has loaded the site but holds none of its data."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from unittest.mock import patch

from tests.support.sites import Server


class ForkedServer(Server):
    """A process has one fork server, so all its ForkedServers must belong to one site."""

    def launch(self):
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(["tests.faults.preloading"])
        self.popen = _Fork(target=_serve, args=[self.log_path, ["--port", str(self.port), *self.flags]])
        self.log_path.touch()
        with patch.dict(os.environ, self.env, clear=True):
            self.popen.start()


class _Fork(multiprocessing.get_context("forkserver").Process):
    """With as much of Popen as a Process needs to be killed."""

    def poll(self):
        return self.exitcode

    def wait(self):
        self.join()


def _serve(log_path, flags):
    from django.core.management import call_command

    from chaguan.tables import bot_pool

    os.setpgrp()
    os.chdir(log_path.parent)
    with log_path.open("ab") as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    for pool in bot_pool.bots, bot_pool.reviewers:  # forked now, before there are sockets to inherit
        pool._pool = ProcessPoolExecutor(1, multiprocessing.get_context("fork"), bot_pool._settle_in)
        pool.submit(int).result()
    threading.Thread(target=_end_with_the_run, daemon=True).start()
    with patch("chaguan.server.preparing._migrate"):
        call_command("serve", *flags, skip_checks=True)


def _end_with_the_run():
    multiprocessing.parent_process().join()
    os.killpg(0, signal.SIGKILL)
