import pytest

from chaguan.tables.rules.events import WentAway
from chaguan.tables.rules.schedule import VOTE_SECONDS, next_chore
from chaguan.tables.rules.votes import vote
from chaguan.tables.storage import log
from tests.support import playing
from tests.support.timing import all_present, at, do_next, refusal, run, seen_by


@pytest.fixture
def table_of(players):
    return lambda count, **terms: all_present(log.load(playing.private_table(players[:count], **terms))).id


def test_more_than_half_of_the_people_dissolve_a_table_without_scoring(players, table_of):
    table_id = table_of(2, bots=2)
    playing.deal(table_id)
    assert not run(table_id, vote, players[0], dissolve=True).closed
    state = run(table_id, vote, players[1], dissolve=True)
    assert (state.closed, state.hand.ending.status, state.scores) == ("dissolved", "void", ())
    assert state.vote.result == "passed"


def test_the_votes_are_counted_again_when_someone_leaves(players, table_of):
    table_id = table_of(4)
    for player in players[:2]:
        assert not run(table_id, vote, player, dissolve=True).closed
    assert playing.leave(table_id, players[2]).closed == "dissolved"


def test_a_vote_counts_only_those_who_are_present(players, table_of):
    table_id = table_of(2)
    state = run(table_id, vote, players[0], dissolve=True)
    assert at(state.vote.called_at, state, WentAway(1, "here")).closed == "dissolved"


def test_an_answer_stands_after_its_voter_has_gone(players, table_of):
    table_id = table_of(3)
    run(table_id, vote, players[0], dissolve=True)
    state = run(table_id, vote, players[1], dissolve=False)
    state = at(state.vote.called_at, state, WentAway(1, "here"), WentAway(2, "here"))
    assert (state.closed, state.vote.result) == (None, "failed")


def test_a_refused_vote_shows_its_result_and_can_be_called_again(players, table_of):
    table_id = table_of(2)
    run(table_id, vote, players[0], dissolve=True)
    refused = seen_by(players[0], run(table_id, vote, players[1], dissolve=False))["table"]
    assert (refused["vote"]["result"], refused["vote"]["answers"]) == ("failed", [True, False])
    assert not refused["seats"][0]["dissolve"]
    again = seen_by(players[1], run(table_id, vote, players[0], dissolve=True))["table"]["vote"]
    assert (again["number"], again["result"], again["answers"]) == (2, None, [True, None])


def test_a_vote_that_nobody_answers_fails_at_its_countdown(players, table_of):
    state = run(table_of(2), vote, players[0], dissolve=True)
    until = seen_by(players[1], state)["table"]["vote"]["until"]
    assert next_chore(state)[:2] == (until, "end_vote") == (state.vote.called_at + VOTE_SECONDS, "end_vote")
    assert do_next(state).vote.result == "failed"


def test_a_no_calls_no_vote_and_a_deal_ends_one(players, table_of):
    table_id = table_of(2)
    assert run(table_id, vote, players[0], dissolve=False).vote is None
    run(table_id, vote, players[0], dissolve=True)
    assert playing.deal(table_id).vote.result == "failed"


def test_a_public_table_cannot_be_dissolved(players):
    table_id = playing.room_table(players[:1], "bazhang-novice")
    assert refusal(table_id, vote, players[0], dissolve=True) == "not_private"
