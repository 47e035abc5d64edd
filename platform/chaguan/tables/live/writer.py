"""Group commit: whatever gathered while one transaction was being saved goes into the next."""

import asyncio
from collections.abc import Sequence

from django.db import InterfaceError, OperationalError, connection

from chaguan.tables.live import metrics
from chaguan.tables.live.database import DatabaseThread
from chaguan.tables.rules.draft import Draft
from chaguan.tables.rules.state import TableState
from chaguan.tables.storage.commit import Later, commit

_LARGEST_BATCH = 200


class Writer:
    def __init__(self, later: Later = lambda work: work()) -> None:
        self._later = later
        self._thread = DatabaseThread("writer")
        self._waiting: list[tuple[Draft, asyncio.Future[TableState]]] = []
        self._writing: asyncio.Task[None] | None = None

    def write(self, draft: Draft) -> asyncio.Future[TableState]:
        """Resolves, once the draft is on disk, to the state after all that followed from it."""
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append((draft, saved))
        self._writing = self._writing or asyncio.create_task(self._write_all())
        return saved

    async def stop(self) -> None:
        if self._writing:
            await self._writing
        await self._thread.stop()

    async def _write_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
            # One order in every process, so that two batches never wait for each other.
            batch.sort(key=lambda entry: entry[0].state.id)
            drafts = [draft for draft, _ in batch]
            results: Sequence[TableState | Exception]
            try:
                with metrics.COMMIT_SECONDS.time():
                    results = await self._thread.run(_commit_together_or_apart, drafts, self._later)
            except Exception as error:
                results = [error] * len(batch)
            _report(batch, results)
        self._writing = None


def _commit_together_or_apart(drafts: list[Draft], later: Later) -> Sequence[TableState | Exception]:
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


def _report(
    batch: list[tuple[Draft, asyncio.Future[TableState]]], results: Sequence[TableState | Exception]
) -> None:
    events = 0
    for (draft, saved), result in zip(batch, results, strict=True):
        if saved.cancelled():
            continue
        if isinstance(result, Exception):
            saved.set_exception(result)
        else:
            events += result.seq - draft.before.seq
            saved.set_result(result)
    metrics.EVENTS.inc(events)
