"""A place in a list that is in order of time. It leads on even when its own row has gone."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.db.models import Q

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)


@dataclass(frozen=True)
class Bookmark:
    at: datetime
    key: str

    @classmethod
    def read(cls, text: str) -> "Bookmark | None":
        """From its `str`; None for any other text."""
        if found := re.fullmatch(r"(-?[0-9]{1,18})\.([\w-]{1,20})", text, re.ASCII):
            with suppress(OverflowError):
                return cls(_EPOCH + int(found[1]) * _TICK, found[2])
        return None

    def __str__(self) -> str:
        return f"{(self.at - _EPOCH) // _TICK}.{self.key}"

    def older(self, time: str, key: str = "pk") -> Q:
        """The rows before it, given the names of their two fields for it."""
        return self._beyond("lt", time, key)

    def newer(self, time: str, key: str = "pk") -> Q:
        return self._beyond("gt", time, key)

    def _beyond(self, way: str, time: str, key: str) -> Q:
        return Q((f"{time}__{way}e", self.at)) & (
            Q((f"{time}__{way}", self.at)) | Q((f"{key}__{way}", self.key))
        )
