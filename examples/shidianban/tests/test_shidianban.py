import pytest

from games import arena
from games.cards import PLAIN_DECK
from games.testkit import check_game
from shidianban import GAME


def test_the_game_keeps_the_contract():
    check_game(GAME)


def test_the_strong_bot_beats_the_plain_one():
    strong, plain = (arena.Entrant(arena.bots(GAME)[name]) for name in ("strong", "plain"))
    match = arena.Match(
        GAME, strong, plain, arena.pairings(GAME)["each-seat"], 4, GAME.options_type(), "test"
    )
    gain = arena.standings(map(match.play, range(800)))[arena.OVERALL].points
    assert gain.mean > gain.margin


def points(*hands, five_small=True, last="stand"):
    """Each seat in turn draws to the hand given, and stands if it still can."""
    hands = [hand.split() for hand in hands]
    drawn = [card for hand in hands for card in hand[1:]]
    rest = [card for card in PLAIN_DECK if not any(card in hand for hand in hands)]
    deal = {"hands": [hand[:1] for hand in hands], "stock": drawn + rest, "first": 0}
    state = GAME.start(GAME.read_deal(deal), GAME.read_options({"five_small": five_small}), 1)
    for seat, hand in enumerate(hands):
        for _ in hand[1:]:
            state = GAME.act(state, seat, GAME.read_action({"type": "draw"}))
        if seat in GAME.to_act(state):
            action = last if seat == len(hands) - 1 else "stand"
            state = GAME.act(state, seat, GAME.read_action({"type": action}))
    return GAME.outcome(state).points


@pytest.mark.parametrize(
    ("hands", "expected"),
    [
        (["9S", "8S KS"], (1, -1)),
        (["9S", "8S AS"], (0, 0)),
        (["TS QS", "TH", "2S 9H"], (4, -1, -3)),
        (["9S 2S", "9H 9D"], (0, 0)),
        (["AS AH JS QS KS", "TS QH"], (3, -3)),
    ],
)
def test_every_two_seats_settle(hands, expected):
    assert points(*hands) == expected


def test_without_the_option_five_cards_are_a_plain_hand():
    assert points("AS AH JS QS KS", "4S", five_small=False) == (-1, 1)


def test_an_escape_costs_the_worst_result_and_pays_the_others_as_a_bust():
    assert points("2S", "3S", "TS", last="escape") == (0, 2, -6)
