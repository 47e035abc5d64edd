"""No bot, hint or review depends on a card that its seat cannot see."""

import json
import re
from random import Random

import msgspec
import pytest

from games import registry
from games.advice import Strength
from games.records import hint, read_record
from tests.games.cases import exported_hand

CARD = re.compile(r'(?<=")([2-9TJQKA][SHCD]|[LB]J)(?=")')


def advice_on(hand, played):
    """Everything that the advisor says to the seat in turn."""
    record = read_record(hand)
    game, state = record.game, record.states()[-1]
    view = game.view(state, game.to_act(state)[0])
    return (
        hint(hand),
        [(game.advisor.choose(view, strength), game.advisor.hints(view, strength)) for strength in Strength],
        game.advisor.review(view, played),
    )


def with_hidden_cards_shuffled(hand, random):
    record = read_record(hand)
    game, state = record.game, record.states()[-1]
    seat = game.to_act(state)[0]
    seen = CARD.findall(msgspec.json.encode(game.view(state, seat)).decode())
    dealt = CARD.findall(json.dumps(hand["deal"]))
    hidden = sorted(set(game.hidden_cards(state, seat)).intersection(dealt).difference(seen))
    stand_in = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))
    return json.loads(CARD.sub(lambda card: stand_in.get(card[0], card[0]), json.dumps(hand)))


@pytest.mark.parametrize("slug", registry.installed())
def test_changing_the_hidden_cards_changes_no_decision(slug):
    random, whole = Random(slug), exported_hand(slug)
    moves, changed = read_record(whole).moves, 0
    for at in range(0, len(moves), 1 + len(moves) // 10):
        hand = whole | {"actions": whole["actions"][:at]}
        other = with_hidden_cards_shuffled(hand, random)
        changed += other["deal"] != hand["deal"]
        assert advice_on(other, moves[at].action) == advice_on(hand, moves[at].action)
    assert changed >= 4
