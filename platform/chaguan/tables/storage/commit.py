"""The one way into the database: drafts are appended together with all that follows from them."""

from collections.abc import Callable, Sequence
from functools import partial

from django.db import transaction

from chaguan.tables.rules.draft import Draft
from chaguan.tables.rules.state import TableState
from chaguan.tables.storage import directory, due, lifecycle, log

Later = Callable[[Callable[[], object]], object]  # runs a piece of optional work, here or elsewhere


def commit(drafts: Sequence[Draft], later: Later = lambda work: work()) -> list[TableState]:
    """Each table's new state. All or none: it raises log.Conflict, a Refusal or a database error."""
    if all(draft.is_plain_move and due.is_attended(draft.state) for draft in drafts):
        log.append(drafts)
        return [draft.state for draft in drafts]
    with transaction.atomic():
        # First, so that a writer who has lost the race goes no further.
        log.append(drafts)
        return [_follow(draft, later) for draft in drafts]


def _follow(draft: Draft, later: Later) -> TableState:
    if draft.is_plain_move:
        if not due.is_attended(draft.state):
            directory.update(draft.before, draft.state)
        return draft.state
    state, optional_work = lifecycle.follow(draft)
    for work in optional_work:
        transaction.on_commit(partial(later, work))
    return state
