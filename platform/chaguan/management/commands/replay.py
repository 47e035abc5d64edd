from typing import Any

from chaguan.management.answering import RecordCommand
from games.records import referee


class Command(RecordCommand):
    help = "Referees hand records and prints one result line for each."

    def answer(self, data: object) -> dict[str, Any]:
        return referee(data)
