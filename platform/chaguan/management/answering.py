"""What `replay`, `hint` and `verify` share: a file of records in, a line of JSON out for each."""

import json
import os
import sys
from abc import ABC, abstractmethod
from collections import Counter
from io import BufferedReader
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games import registry
from games.records import invalid
from games.records.files import Entry, read_entries


class RecordCommand(BaseCommand, ABC):
    requires_system_checks = []

    @abstractmethod
    def answer(self, data: object) -> dict[str, Any]: ...

    def conclude(self, statuses: Counter[str | None]) -> None:
        """Set the exit status, given how many answers had each `status`."""
        if statuses["invalid"]:
            sys.exit(1)

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="hand records, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        for problem in registry.load().problems:
            self.stderr.write(problem)
        try:
            with _open(file) as records:
                statuses = Counter(map(self._print_answer, read_entries(records)))
        except BrokenPipeError:
            # The reader has had enough, as `head` does. Python would complain when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        except OSError as error:
            raise CommandError(error, returncode=2) from None
        self.conclude(statuses)

    def _print_answer(self, entry: Entry) -> str | None:
        answer = invalid(entry.error) if entry.error else self.answer(entry.data)
        status: str | None = answer.get("status")
        if status in ("invalid", "failed"):
            answer["reason"] = f"{entry.place}: {answer['reason']}"
        self.stdout.write(json.dumps(answer))
        self.stdout.flush()
        return status


def _open(file: str) -> BufferedReader:
    return open(sys.stdin.fileno(), "rb", closefd=False) if file == "-" else Path(file).open("rb")
