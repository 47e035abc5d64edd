from typing import Any

from chaguan.management.answering import RecordCommand
from games.records import hint


class Command(RecordCommand):
    help = "Prints the strong bot's next move for each unfinished hand record, and the result of any other."

    def answer(self, data: object) -> dict[str, Any]:
        return hint(data)
