"""The vote to dissolve a table."""

from typing import NamedTuple

from chaguan.tables.rules.commands import close
from chaguan.tables.rules.draft import Draft
from chaguan.tables.rules.events import Voted, VoteEnded
from chaguan.tables.rules.refusals import seat_of
from chaguan.tables.rules.state import TableState, Vote
from games.refusals import N_, Refusal


class Tally(NamedTuple):
    ayes: int
    undecided: int
    needed: int


def vote(draft: Draft, player: int | None, dissolve: bool) -> None:
    """A yes calls a vote, if none is running."""
    seat, running = seat_of(draft.state, player), draft.state.running_vote
    if not draft.state.policy.hosted:
        raise Refusal("not_private", N_("Only a private table can be dissolved."))
    if running.answers[seat] != dissolve if running else dissolve:
        draft.add(Voted(seat, dissolve))


def tally(state: TableState, vote: Vote) -> Tally:
    """Someone who is away counts only if they answered before they went."""
    answers = [
        vote.answers[seat]
        for seat, person in state.people()
        if vote.answers[seat] is not None or not person.is_away
    ]
    return Tally(answers.count(True), answers.count(None), needed=len(answers) // 2 + 1)


def count(draft: Draft) -> None:
    """An answer can decide a vote, and so can someone's going."""
    if running := draft.state.running_vote:
        ayes, undecided, needed = tally(draft.state, running)
        if ayes >= needed:
            close(draft, "dissolved")
        elif ayes == 0 or ayes + undecided < needed:
            draft.add(VoteEnded(passed=False))
