"""A review neither blames nor praises a player for a move that they did not choose."""

from functools import partial
from importlib import import_module

import pytest
from django.apps import apps

from chaguan.archive.models import Hand, Review
from chaguan.tables import control
from chaguan.tables.models import Event
from chaguan.tables.rules import commands
from games.advice import Strength
from games.reviews import review_as_json
from tests.platform.api.conftest import Caller
from tests.platform.skill.helpers import blundered_hand
from tests.support import playing
from tests.support.books import players

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann():
    return players("ann")[0]


def own_review(hand, player):
    Review.objects.get_or_create(hand=hand, defaults={"content": review_as_json(hand.record)})
    review, seat = Caller(player).read(f"hands/{hand.id}/review/"), hand.seats.get(player=player).index
    return review["seats"][seat], [remark for remark in review["remarks"] if remark["seat"] == seat]


def test_their_own_mistake_is_still_theirs(ann):
    verdict, remarks = own_review(blundered_hand(ann), ann)

    assert (verdict["not_judged"], len(remarks)) == ([], 1)
    assert verdict["given_up"] > 0.5


def test_the_clocks_mistake_is_marked_and_costs_them_nothing(ann):
    hand = blundered_hand(ann, by="clock")

    verdict, remarks = own_review(hand, ann)

    (move,) = verdict["not_judged"]
    assert (move["why"], move["played"] | {"seat": 0}) == ("clock", hand.record["actions"][move["at"]])
    assert (remarks, verdict["given_up"], verdict["expected"], verdict["luck"]) == ([], None, None, None)


def test_an_escape_is_marked_even_in_a_hand_with_no_note_of_who_moved(ann):
    table = playing.room_table([ann], "bazhang-novice")
    playing.deal(table)
    playing.leave(table, ann)
    playing.play_out(table)
    Hand.objects.update(moves_for=None)

    verdict, _remarks = own_review(Hand.objects.get(), ann)

    assert verdict["not_judged"] == [{"at": 0, "played": {"type": "escape"}, "why": "escape"}]


def test_old_hands_learn_from_their_logs_who_moved(ann):
    by_clock, own = blundered_hand(ann, by="clock"), blundered_hand(ann)
    pruned = blundered_hand(ann, by="clock")
    table = playing.private_table([ann], bots=1)
    playing.play_hand(table)
    control.change(table, partial(commands.set_autoplay, player=ann.pk, on=True))
    playing.deal(table)
    control.change(table, partial(_bot_move, seat=1))
    state = control.change(table, partial(_bot_move, seat=0))
    Event.objects.filter(table=pruned.table_id).delete()
    Hand.objects.update(moves_for=None)

    import_module("chaguan.archive.migrations.0006_fill_moves_for").fill_moves_for(apps, None)

    found = dict(Hand.objects.values_list("id", "moves_for"))
    assert [found[each.id] for each in (by_clock, own, state.hand, pruned)] == [
        by_clock.moves_for,
        {},
        {"1": "autoplay"},
        None,
    ]


def _bot_move(draft, seat):
    game = draft.state.game
    view = game.view(draft.state.live_hand.position, seat)
    commands.play(draft, seat, game.advisor.choose(view, Strength.PLAIN), "bot")
