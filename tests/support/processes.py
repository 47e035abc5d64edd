"""Real programs that a test starts, stops and kills."""

import os
import signal
import socket
import subprocess
from contextlib import suppress
from typing import Self

from tests.support.waiting import wait_until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as trial:
        return trial.getsockname()[1]


class Process:
    """A server on a loopback port, which it keeps when it is started again."""

    stop_signal = signal.SIGTERM

    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.log_path = folder / f"{type(self).__name__.lower()}-{self.port}.log"
        self.popen = None

    @property
    def log(self):
        """All that it has printed, over all its runs."""
        return self.log_path.read_text(errors="replace")

    @property
    def running(self):
        return self.popen is not None and self.popen.poll() is None

    def launch(self):
        raise NotImplementedError

    def answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), timeout=5):
            return True
        return False

    def start(self) -> Self:
        self.launch()
        return self.wait_until_ready()

    def wait_until_ready(self) -> Self:
        wait_until(lambda: not self.running or self.answers(), f"{self.log_path.stem} to start", seconds=120)
        assert self.running, f"{self.log_path.stem} did not start:\n{self.log}"
        return self

    def stop(self):
        """Ask it to stop, and return its exit status."""
        self.popen.send_signal(self.stop_signal)
        return self.popen.wait(60)

    def kill(self):
        """kill -9, for it and its children."""
        if self.running:
            os.killpg(self.popen.pid, signal.SIGKILL)
            self.popen.wait()

    def _spawn(self, *command, **options) -> None:
        with self.log_path.open("ab") as log:
            self.popen = subprocess.Popen(
                [str(word) for word in command],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=0,
                **options,
            )
