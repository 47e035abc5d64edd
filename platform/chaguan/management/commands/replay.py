import json
import sys
from argparse import FileType
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.records import referee


class Command(BaseCommand):
    help = "Referees hand records and prints one result line for each."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=FileType("rb"), help="hand records, or - for standard input")

    def handle(self, *args: Any, **options: Any) -> None:
        statuses = set()
        for line in options["file"]:
            try:
                result = referee(json.loads(line))
            except ValueError as error:
                result = {"status": "invalid", "reason": f"not JSON: {error}"}
            statuses.add(result["status"])
            self.stdout.write(json.dumps(result))
            self.stdout.flush()
        if "invalid" in statuses:
            sys.exit(1)
