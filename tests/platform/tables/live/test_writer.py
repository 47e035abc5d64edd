import asyncio

import pytest
from asgiref.sync import async_to_sync

from chaguan.tables import control
from chaguan.tables.live import writer
from chaguan.tables.rules import commands
from chaguan.tables.rules.draft import Draft
from chaguan.tables.storage import log
from tests.support import playing


@async_to_sync
async def write_together(*rounds):
    group_commit = writer.Writer()
    for drafts in rounds:
        results = await asyncio.gather(*map(group_commit.write, drafts), return_exceptions=True)
    await group_commit.stop()
    return results


def moves_at_three_tables(players):
    drafts = [Draft(playing.deal(playing.private_table([player], bots=1))) for player in players[:3]]
    for draft in drafts:
        playing.plain_move(draft)
    return drafts


@pytest.mark.django_db(transaction=True)
def test_moves_that_wait_together_are_one_commit(players, monkeypatch):
    drafts, sizes, commit = moves_at_three_tables(players), [], writer.commit
    monkeypatch.setattr(
        writer, "commit", lambda batch, later: sizes.append(len(batch)) or commit(batch, later)
    )
    assert [state.seq for state in write_together(drafts)] == [log.load(each.state.id).seq for each in drafts]
    assert sizes == [3]


@pytest.mark.django_db(transaction=True)
def test_after_a_lone_move_the_next_waits_for_no_other(players, monkeypatch):
    (first, *others), sizes, commit = moves_at_three_tables(players), [], writer.commit
    monkeypatch.setattr(
        writer, "commit", lambda batch, later: sizes.append(len(batch)) or commit(batch, later)
    )
    write_together([first], others)
    assert sizes == [1, 1, 1]
    assert [log.load(each.state.id).seq for each in others] == [each.state.seq for each in others]


@pytest.mark.django_db(transaction=True)
def test_one_conflict_does_not_fail_the_others(players):
    drafts = moves_at_three_tables(players)
    control.change(drafts[1].state.id, lambda draft: commands.set_autoplay(draft, players[1].pk, on=True))
    assert [isinstance(result, log.Conflict) for result in write_together(drafts)] == [False, True, False]
    assert [log.load(draft.state.id).hand.nth[0] for draft in drafts] == [1, 0, 1]
