"""Changing a table at a chosen moment. Time is only a number here."""

import json
from functools import partial

import pytest

from chaguan.tables import control
from chaguan.tables.rules.chores import do_chore
from chaguan.tables.rules.draft import Draft
from chaguan.tables.rules.events import Arrived
from chaguan.tables.rules.presenting import Presenter
from chaguan.tables.rules.schedule import next_chore
from chaguan.tables.storage import log
from chaguan.tables.storage.commit import commit
from games.refusals import Refusal


def at(moment, state, *events):
    draft = Draft(state, moment)
    for event in events:
        draft.add(event)
    return commit([draft])[0]


def all_present(state):
    return at(state.resumed_at, state, *(Arrived(seat, "here") for seat, _ in state.people()))


def do_next(state):
    chore = next_chore(state)
    draft = Draft(state, chore.due)
    do_chore(draft, chore)
    return commit([draft])[0]


def run(table_id, command, player, /, **arguments):
    return control.change(table_id, partial(command, player=player.pk, **arguments))


def refusal(table_id, command, player, /, **arguments):
    """The code of the refusal, which must have changed nothing."""
    seq = log.load(table_id).seq
    with pytest.raises(Refusal) as caught:
        control.change(table_id, partial(command, player=player.pk, **arguments))
    assert log.load(table_id).seq == seq
    return caught.value.code


def seen_by(player, state):
    """The `state` message that they would get."""
    return json.loads(Presenter().message(state, player.pk, None, 0))
