from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from chaguan.server import backups


class Command(BaseCommand):
    help = "Copies the SQLite database and the secret key into one file. Safe while hands are running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="a file or a folder; by default backups/ in the data folder"
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        try:
            dated = backups.dated_path("chaguan")
            target = file / dated.name if file and file.is_dir() else file or dated
            backups.back_up(target)
        except (backups.BackupError, OSError) as error:
            raise CommandError(f"No backup was made: {error}") from None
        self.stdout.write(str(target))
