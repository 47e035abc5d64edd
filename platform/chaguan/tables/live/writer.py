"""Group commit: whatever gathered while one transaction was being saved goes into the next."""

import asyncio
import time
from collections.abc import Sequence
from functools import partial

from django.db import InterfaceError, OperationalError, connection

from chaguan.tables.live import metrics
from chaguan.tables.live.database import DatabaseThread, settle
from chaguan.tables.rules.draft import Draft
from chaguan.tables.rules.state import TableState
from chaguan.tables.storage.commit import Later, commit

_LARGEST_BATCH = 200

Batch = list[tuple[Draft, asyncio.Future[TableState]]]
Outcomes = Sequence[TableState | Exception]


class Writer:
    """Callbacks drive it, since a task would cost a lone move two more turns of the event loop."""

    def __init__(self, later: Later = lambda work: work()) -> None:
        self._later = later
        self._thread = DatabaseThread("writer")
        self._waiting: Batch = []
        self._idle = asyncio.Event()
        self._idle.set()
        self._is_quiet = False  # whether the last commit carried one draft, and none waited for it

    def write(self, draft: Draft) -> asyncio.Future[TableState]:
        """Resolves, once the draft is on disk, to the state after all that followed from it."""
        loop = asyncio.get_running_loop()
        saved = loop.create_future()
        self._waiting.append((draft, saved))
        if self._idle.is_set():
            self._idle.clear()
            if self._is_quiet:
                self._begin()
            else:
                loop.call_soon(self._begin)  # after the other moves of this turn
        return saved

    async def stop(self) -> None:
        await self._idle.wait()
        await self._thread.stop()

    def _begin(self) -> None:
        batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
        # One order in every process, so that two batches never wait for each other.
        batch.sort(key=lambda entry: entry[0].state.id)
        saving = partial(_commit_together_or_apart, [draft for draft, _ in batch], self._later)
        finish = partial(self._finish, batch, time.perf_counter())
        try:
            self._thread.call(saving, finish)
        except RuntimeError as stopped:
            finish(stopped)

    def _finish(self, batch: Batch, began: float, outcomes: Outcomes | Exception) -> None:
        self._is_quiet = len(batch) == 1 and not self._waiting
        if self._waiting:
            self._begin()
        else:
            self._idle.set()
        if isinstance(outcomes, Exception):
            outcomes = [outcomes] * len(batch)
        events = 0
        for (draft, saved), outcome in zip(batch, outcomes, strict=True):
            settle(saved, outcome)
            if not isinstance(outcome, Exception):
                events += outcome.seq - draft.before.seq
        metrics.EVENTS.inc(events)
        metrics.COMMIT_SECONDS.observe(time.perf_counter() - began)


def _commit_together_or_apart(drafts: list[Draft], later: Later) -> Outcomes:
    """One table's conflict or fault must not fail the others."""
    try:
        return commit(drafts, later)
    except Exception as error:
        if len(drafts) == 1 or _is_outage(error):
            raise
    return [_commit_alone(draft, later) for draft in drafts]


def _commit_alone(draft: Draft, later: Later) -> TableState | Exception:
    try:
        return commit([draft], later)[0]
    except Exception as error:
        return error


def _is_outage(error: Exception) -> bool:
    """Then each draft alone would only wait out the same timeout."""
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    return connection.vendor == "sqlite" or connection.connection is None or not connection.is_usable()
