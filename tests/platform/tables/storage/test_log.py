import random
from functools import partial

import msgspec
import pytest
from django.db import transaction

from chaguan.tables import control
from chaguan.tables.models import Event
from chaguan.tables.rules import chores, commands
from chaguan.tables.rules.draft import Draft
from chaguan.tables.rules.schedule import next_chore
from chaguan.tables.storage import log
from chaguan.tables.storage.commit import commit
from games import registry
from games.refusals import Refusal
from tests.support import playing


@pytest.mark.parametrize("game", registry.installed())
def test_the_live_state_always_equals_a_fresh_load(players, game):
    chance = random.Random(1)
    table_id = playing.private_table(players[:3], game, bots=1)
    follower = state = log.load(table_id)
    for _ in range(40):
        person = chance.choice(players[:3]).pk
        idle = [partial(commands.ready, player=person, entropy="x")]
        choices = [playing.plain_move] * 5 if state.live_hand else idle * 5
        choices.append(partial(commands.set_autoplay, player=person, on=chance.random() < 0.5))
        draft = Draft(state)
        chance.choice(choices)(draft)
        (state,) = commit([draft])
        follower = log.catch_up(follower)
        assert encoded(state) == encoded(follower) == encoded(log.load(table_id))
    assert state.hand


def encoded(state):
    return msgspec.json.encode(state)


def test_a_table_is_loaded_from_its_last_deal(players):
    table_id = playing.private_table(players[:2])
    playing.play_hand(table_id)
    state = playing.play_hand(table_id)
    last_deal = Event.objects.filter(checkpoint=True).latest("seq")
    Event.objects.filter(seq__lt=last_deal.seq).delete()
    assert encoded(log.load(table_id)) == encoded(state)
    assert state.hands_played == 2


def test_of_two_writers_on_one_state_the_second_conflicts(players):
    table_id = playing.private_table(players[:2])
    first, second = Draft(log.load(table_id)), Draft(log.load(table_id))
    commands.ready(first, players[0].pk)
    commands.ready(second, players[1].pk)
    commit([first])
    with pytest.raises(log.Conflict), transaction.atomic():
        commit([second])
    assert [person.ready for _, person in log.load(table_id).people()] == [True, False]


@pytest.mark.parametrize("table_id", ["", "0" * 20, "\0", "' OR 1=1 --", "\ud800"])
def test_an_unknown_table_is_refused(db, table_id):
    with pytest.raises(Refusal, match="no such table"):
        log.load(table_id)


def test_heads_show_where_the_logs_that_were_asked_for_end(players):
    dealt = playing.deal(playing.private_table(players[:2]))
    playing.private_table(players[2:4])
    assert log.heads([*map(str, range(1200)), dealt.id]) == {dealt.id: dealt.seq}


def test_a_hand_that_the_engine_cannot_replay_still_loads_and_can_be_voided(players, monkeypatch, caplog):
    table_id = playing.private_table(players[:2])
    playing.deal(table_id)
    state = control.change(table_id, playing.plain_move)

    def fail(*arguments):
        raise KeyError(state.hand.seed)

    monkeypatch.setattr(type(state.game), "apply", fail)
    chore = next_chore(log.load(table_id))
    state = control.change(table_id, partial(chores.do_chore, chore=chore))
    assert state.hand.ending.status == "void"
    assert "KeyError" in caplog.text
    assert state.hand.seed not in caplog.text
