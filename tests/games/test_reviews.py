import pytest

from games import registry
from games.actions import Escape
from games.advice import Remark, Strength
from games.records import Move, Record
from games.reviews import review
from games.shuffle import Chance


def played(slug, choose, stake=1):
    game = registry.installed()[slug]
    options = game.options_type()
    deal = game.deal(4, options, Chance("review"))
    state, moves = game.start(deal, options, stake), []
    while seats := game.to_act(state):
        moves.append(Move(seats[0], choose(game, state, seats[0])))
        state = game.act(state, seats[0], moves[-1].action)
    return Record(game, options, stake, deal, tuple(moves))


def strong_clock_escape_strong(game, state, seat):
    if seat in (0, 3):
        return game.advisor.choose(game.view(state, seat), Strength.STRONG)
    return game.on_timeout(state, seat, Chance("clock")) if seat == 1 else Escape()


def test_skill_and_luck_add_up_to_the_points():
    careful, careless, escaper, _ = review(played("shisanshui", strong_clock_escape_strong)).seats

    assert careful.given_up == 0 < careless.given_up
    for verdict in (careful, careless):
        assert verdict.expected + verdict.luck == pytest.approx(verdict.points)
    assert (escaper.given_up, escaper.expected, escaper.luck) == (None, None, None)


def test_values_are_at_the_hands_stake():
    single, tenfold = (review(played("bazhang", strong_clock_escape_strong, stake)) for stake in (1, 10))

    assert [note.best_value * 10 for note in single.remarks] == pytest.approx(
        [note.best_value for note in tenfold.remarks], abs=0.06
    )


def test_each_move_is_judged_from_its_own_seats_view_and_many_moves_claim_no_luck(monkeypatch):
    record = played(
        "sankouyi", lambda game, state, seat: game.advisor.choose(game.view(state, seat), Strength.PLAIN)
    )
    views = []

    def remark(view, action):
        views.append(view)
        return Remark(action, best_value=1, played_value=0.5)

    monkeypatch.setattr(record.game.advisor, "review", remark)
    verdicts = review(record).seats

    assert [view.seat for view in views] == [move.seat for move in record.moves]
    assert sum(verdict.given_up for verdict in verdicts) == len(record.moves) / 2
    assert {verdict.luck for verdict in verdicts} == {None}
