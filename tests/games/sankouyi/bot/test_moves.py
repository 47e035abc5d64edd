from itertools import groupby, product

import pytest

from games.refusals import Refusal
from games.sankouyi import GAME
from games.sankouyi.bot import moves
from games.sankouyi.combinations import RANK, classify
from games.sankouyi.rules import DECK
from games.sankouyi.state import Pass, Play
from tests.games.sankouyi.bot.positions import own_view, position, written


def accepted_by_the_rules(state):
    sets = [tuple(cards) for _, cards in groupby(state.hands[state.turn], RANK.get)]
    for parts in product(*([cards[:size] for size in range(len(cards) + 1)] for cards in sets)):
        action = Play(sum(parts, ())) if any(parts) else Pass()
        try:
            GAME.act(state, state.turn, action)
        except Refusal:
            continue
        yield written(action)


def generated(hand, to_beat, may_bomb=True):
    counts = moves.count_ranks(hand)[None]
    _, legal = moves.legal_moves(counts, [moves.move_of(to_beat)], (counts.sum(axis=1) > 0) & may_bomb)
    return legal


@pytest.mark.parametrize("hand", ["333 444 55555 66 77", "TT JJ Q K AA 222 LL BB", "QQQ KKK AAAAAAAA 222"])
@pytest.mark.parametrize("to_beat", [None, "9", "88", "88899", "6789T", "778899", "9999", "99999"])
@pytest.mark.parametrize("bombs_played", [0, 1])
def test_the_legal_moves_are_those_that_the_rules_accept(hand, to_beat, bombs_played):
    bombs = (0, bombs_played, 0, 0)
    state = position("3", hand, "4", "5", turn=1, to_beat=to_beat, bids=(1, 0, 0, 0), bombs=bombs)
    legal = generated(state.hands[1], state.trick.cards if to_beat else (), may_bomb=not bombs_played)
    found = [written(Play(moves.cards_for(move, state.hands[1]))) or "pass" for move in legal]
    assert sorted(found) == sorted(accepted_by_the_rules(state))
    if to_beat:
        assert GAME.preview(own_view(state), Pass()).forced == (found == ["pass"])


def test_every_move_beats_what_the_rules_say_that_it_beats():
    plays = [moves.cards_for(move, DECK) for move in range(1, len(moves.CARDS))]
    combinations = [classify(cards) for cards in plays]
    for cards, low in zip(plays, combinations, strict=True):
        beating = [move for move, high in enumerate(combinations, 1) if high.beats(low)]
        assert generated(DECK, cards).tolist() == [moves.PASS, *beating]
