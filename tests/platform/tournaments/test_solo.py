from datetime import timedelta
from functools import partial

import pytest

from chaguan.archive.models import Hand
from chaguan.ladders.models import Change
from chaguan.ledger import wallets
from chaguan.tables import control
from chaguan.tables.models import Seat
from chaguan.tables.rules import commands
from chaguan.tables.storage import log
from chaguan.tournaments import closing, entering, results
from chaguan.tournaments.models import Result, Tournament
from games.refusals import Refusal
from games.sankouyi.state import Pass
from tests.platform.tournaments.steps import advance, play_board, play_solo, play_table
from tests.support import playing
from tests.support.threads import at_once


def tried(tournament):
    return list(tournament.results.order_by("board").values_list("board", "points"))


def refusal_of(player, tournament):
    with pytest.raises(Refusal) as caught:
        entering.join(player, tournament)
    return caught.value.code


def test_everyone_gets_the_same_boards_and_nothing_else_moves(hold, people):
    tournament, (ann, bo) = hold(), people(2)
    coins = wallets.balance(ann.pk)

    hers, his = play_solo(ann, tournament), play_solo(bo, tournament)

    assert [hand.deal for hand in hers] == [hand.deal for hand in his]
    assert hers[0].deal != hers[1].deal
    assert list(Hand.objects.filter(seats__player=ann).order_by("board").values_list("board")) == [(1,), (2,)]
    assert (wallets.balance(ann.pk), Change.objects.count()) == (coins, 0)
    assert refusal_of(ann, tournament) == "all_played"


def test_leaving_between_boards_resumes_at_the_next(hold, people):
    tournament, (ann,) = hold(boards=3), people(1)
    first = play_board(table_id := entering.join(ann, tournament)).hand
    playing.leave(table_id, ann)

    rest = play_solo(ann, tournament)

    assert [hand.seed for hand in (first, *rest)] == [board.seed for board in tournament.boards.all()]
    assert tried(tournament) == [(n, hand.ending.points[0]) for n, hand in enumerate((first, *rest), 1)]


def test_leaving_a_hand_gives_no_second_try(hold, people):
    tournament, (ann,) = hold(), people(1)
    hand = playing.deal(table_id := entering.join(ann, tournament)).hand
    playing.leave(table_id, ann)

    assert entering.join(ann, tournament) == table_id
    assert log.load(table_id).live_hand.id == hand.id

    playing.leave(table_id, ann)
    points = playing.play_out(table_id).hand.ending.points
    assert tried(tournament) == [(1, points[0])]
    assert [each.seed for each in play_solo(ann, tournament)] == [tournament.boards.get(number=2).seed]


def test_a_hand_that_is_called_off_uses_the_try(hold, people):
    tournament, (ann,) = hold(), people(1)
    playing.deal(table_id := entering.join(ann, tournament))
    control.close_table(table_id)

    (second,) = play_solo(ann, tournament)

    assert tried(tournament) == [(1, None), (2, second.ending.points[0])]


def test_a_redeal_scores_nothing_and_the_next_board_follows(hold, people):
    tournament, (ann,) = hold(game="sankouyi"), people(1)
    state = playing.deal(table_id := entering.join(ann, tournament))
    while state.live_hand:
        seat = state.hand.to_act[0]
        state = control.change(table_id, partial(commands.play, seat=seat, action=Pass(), by="player"))

    assert tried(tournament) == [(1, 0)]
    assert playing.deal(table_id).hand.seed == tournament.boards.get(number=2).seed


def test_two_tabs_find_one_table(hold, people, transactional_db):
    tournament, (ann,) = hold(), people(1)

    tables = at_once(*[partial(entering.join, ann, tournament)] * 4)

    assert set(tables) == {tournament.open_tables().get().pk}


def test_who_is_turned_away(hold, people, clock):
    ann, guest = people(2)
    guest.is_guest = True
    tournament = hold()
    coming = hold(opens_at=tournament.opens_at + timedelta(hours=1))
    assert refusal_of(guest, tournament) == "account_needed"
    assert refusal_of(ann, coming) == "not_open"
    playing.private_table([ann], bots=1)
    assert refusal_of(ann, tournament) == "seated_elsewhere"
    clock(tournament.closes_at)
    assert refusal_of(ann, tournament) == "tournament_closed"
    assert not tournament.entries.exists()


def test_it_closes_on_time_and_calls_off_the_hands_in_progress(hold, people, clock):
    tournament, (ann,) = hold(), people(1)
    playing.deal(entering.join(ann, tournament))
    assert advance(tournament) == tournament.closes_at

    clock(tournament.closes_at)

    assert advance(tournament) is None
    assert (tournament.status, tried(tournament), Seat.objects.count()) == ("closed", [(1, None)], 0)


def test_no_table_outlives_a_close_that_races_with_entries(hold, people, transactional_db):
    tournament = hold(weekly=True)
    joins = [partial(entering.join, player, tournament) for player in people(4)]
    closes = [partial(closing.close, Tournament.objects.get()) for _ in range(2)]

    at_once(*joins[:2], *closes, *joins[2:])

    assert not tournament.open_tables().exists()
    assert Tournament.objects.filter(closed_at=None).count() == 1  # next week's


def test_the_audit_finds_a_result_that_its_hand_does_not_bear_out(hold, people):
    play_table(entering.join(people(1)[0], hold()))
    assert list(results.audit()) == []

    Result.objects.filter(board=2).update(points=999)

    (complaint,) = results.audit()
    assert "Board 2" in complaint
