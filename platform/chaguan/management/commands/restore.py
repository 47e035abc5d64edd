from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from chaguan.server import backups


class Command(BaseCommand):
    help = "Puts a backup in place of the SQLite database, which is kept in backups/. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` made")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            replaced = backups.restore(file)
        except (backups.BackupError, OSError) as error:
            raise CommandError(f"Not restored: {error}") from None
        self.stdout.write(f"Restored {file}.")
        if replaced:
            self.stdout.write(f"What it replaced is in {replaced}")
