"""The one way into the database: drafts are appended together with all that follows from them."""

from collections.abc import Sequence
from contextlib import nullcontext

from django.db import transaction

from chaguan.tables.rules import commands
from chaguan.tables.rules.draft import Draft
from chaguan.tables.rules.events import Readied, Sat
from chaguan.tables.rules.state import TableState
from chaguan.tables.storage import dealing, directory, log, scoring


def commit(drafts: Sequence[Draft]) -> list[TableState]:
    """Each table's new state. All or none: it raises log.Conflict, a Refusal or a database error."""
    plain = [_is_plain_move(draft) for draft in drafts]
    with nullcontext() if all(plain) else transaction.atomic():
        # First, so that a writer who has lost the race goes no further.
        log.append(drafts)
        return [
            draft.state if is_plain else _follow_up(draft)
            for draft, is_plain in zip(drafts, plain, strict=True)
        ]


def _is_plain_move(draft: Draft) -> bool:
    """Most drafts are a move in the middle of a hand, which needs its line in the log and no more."""
    hand = draft.state.hand
    return bool(hand and hand.to_act) and draft.state.seats is draft.before.seats


def _follow_up(draft: Draft) -> TableState:
    sequel = Draft(draft.state, draft.now)
    hand = sequel.state.live_hand
    if hand and hand.position is not None and (outcome := sequel.state.game.outcome(hand.position)):
        scoring.conclude(sequel, hand, outcome)
    commands.count_votes(sequel)
    if not hand and any(isinstance(event, Sat | Readied) for event in draft.events):
        dealing.get_going(sequel, [event.seat for event in draft.events if isinstance(event, Readied)])
    if not sequel.state.live_hand and not any(sequel.state.people()):
        commands.close(sequel, "empty")
    log.append([sequel])
    directory.update(draft.before, sequel.state)
    return sequel.state
