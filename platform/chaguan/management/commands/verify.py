from collections import Counter
from typing import Any

from django.core.management.base import CommandError

from chaguan.management.answering import RecordCommand
from games.records.verification import verify


class Command(RecordCommand):
    help = "Checks that exported hands were dealt from the seeds that the site had committed to."

    def answer(self, data: object) -> dict[str, Any]:
        return verify(data)

    def conclude(self, statuses: Counter[str | None]) -> None:
        if not statuses:
            raise CommandError("There is no hand to verify.")
        if unverified := statuses.total() - statuses["verified"]:
            raise CommandError(f"Not verified: {unverified} of {statuses.total()}.")
