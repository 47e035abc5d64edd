from functools import partial

import pytest

from games import arena, bazhang, registry
from games.advice import Strength
from games.arena import OVERALL, Entrant, Match, Score
from games.contract import Trial

GAME = bazhang.GAME


def match(challenger, rival, game=GAME, seed="tests", pairing=None):
    bots = arena.bots(game)
    entrants = Entrant(bots[challenger]), Entrant(bots[rival])
    pairing = pairing or arena.pairings(game)["each-seat"]
    return Match(game, *entrants, pairing, game.default_seats, game.options_type(), seed)


@pytest.mark.parametrize("game", registry.installed().values(), ids=registry.installed())
def test_a_bot_against_itself_scores_nothing_on_every_deal(game):
    mirror = match("plain", "plain", game)
    points = arena.standings(map(mirror.play, range(3)))[OVERALL].points
    assert (points.mean, points.margin) == (0, 0)


def test_the_seed_and_the_number_fix_the_deal():
    sound = partial(match, "sound", "plain")
    assert sound().play(7) == sound().play(7)
    assert sound().play(8) != sound().play(7) != sound(seed="other").play(7)


def test_changing_sides_changes_the_sign():
    def halves(seats):
        return lambda state: [Trial(state, seats, "side")]

    (one,) = match(Strength.STRONG, Strength.PLAIN, pairing=halves((0, 1))).play(0)
    (other,) = match(Strength.PLAIN, Strength.STRONG, pairing=halves((2, 3))).play(0)
    assert one == Score("side", -other.points)
    assert one.points


def test_a_deal_is_one_sample_and_each_role_is_also_told_apart():
    standings = arena.standings([[Score("a", 4), Score("b", -2)], [Score("a", 6), Score("b", 0)]])
    assert {role: (each.points.mean, each.wins.mean) for role, each in standings.items()} == {
        OVERALL: (2, 0.625),
        "a": (5, 1),
        "b": (-1, 0.25),
    }
    assert standings[OVERALL].points.margin == pytest.approx(1.96, abs=0.001)
