import time
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from chaguan.site import maintenance
from chaguan.site.models import LONGEST_NOTE
from chaguan.tables.storage.maintenance import hands_running, has_stopped_play


class Command(BaseCommand):
    help = "Switches maintenance mode, in which running hands finish and no more are dealt."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("switch", nargs="?", choices=["on", "off"], help="without it, only reports")
        parser.add_argument("--note", default="", help="for the players, such as when the site will be back")
        parser.add_argument("--wait", action="store_true", help="return only when no hand is running")

    def handle(self, switch: str | None, note: str, wait: bool, **options: Any) -> None:
        if len(note) > LONGEST_NOTE:
            raise CommandError(f"The note can have {LONGEST_NOTE} characters.")
        if switch == "on":
            maintenance.start(note)
        elif switch == "off":
            maintenance.end()
        while wait and maintenance.is_on() and not has_stopped_play():
            time.sleep(1)
        state = "on" if maintenance.is_on() else "off"
        self.stdout.write(f"Maintenance is {state}. Hands running: {hands_running()}.")
