"""Each of the kit's checks can fail: for each, a variation on the example game that breaks it."""

import json
from itertools import count

import pytest
from msgspec.structs import replace

from games import testkit
from games.actions import Escape
from games.advice import Remark, Strength
from games.contract import Outcome
from games.records import read_record
from games.refusals import Refusal
from games.shuffle import Chance
from games.testkit import Breach, check_game
from shidianban import GAME, Shidianban, rules
from shidianban.bot import ShidianbanAdvisor
from shidianban.state import Draw, Stand

CALLS = count()


def game_with(**members):
    return type(
        "Broken", (Shidianban,), {name: staticmethod(m) if callable(m) else m for name, m in members.items()}
    )()


def advisor_with(**members):
    return game_with(
        advisor=type("Broken", (ShidianbanAdvisor,), {n: staticmethod(m) for n, m in members.items()})()
    )


def view_with(change):
    return game_with(view=lambda state, seat: replace(GAME.view(state, seat), **change(state)))


def outcome_with(change):
    return game_with(
        outcome=lambda state: (ending := GAME.outcome(state)) and replace(ending, **change(ending))
    )


def refusing_with(error):
    def apply(state, seat, action):
        try:
            return GAME.apply(state, seat, action)
        except Refusal:
            raise error(state) from None

    return game_with(apply=apply)


def noting_attempts(state, seat, action):
    state.hands.append(state.hands.pop(0))
    raise Refusal("no", "No.")


def with_a_list_of_hands(deal, options, stake):
    return replace(GAME.start(deal, options, stake), hands=list(deal.hands))


def forbidding_draws(state, seat, action):
    if isinstance(action, Draw):
        raise Refusal("no", "No.")
    return GAME.apply(state, seat, action)


def cautious(**members):
    """A game that refuses to draw, whose advisor only stands, but for these members."""
    advisor = advisor_with(**{"suggest": lambda view, strength: [Stand()]} | members).advisor
    return game_with(apply=forbidding_draws, advisor=advisor)


BROKEN = [
    ("declarations", "slug", game_with(slug="Ten and a Half")),
    ("dealing", "another deal", game_with(deal=lambda n, o, _: GAME.deal(n, o, Chance(str(next(CALLS)))))),
    ("dealing", "not for 3 seats", game_with(deal=lambda _, options, chance: GAME.deal(2, options, chance))),
    ("ends", "no end", game_with(apply=lambda state, *move: GAME.apply(state, *move) and state)),
    ("turns", "lowest up", game_with(to_act=lambda state: state.waiting[:1] * 2)),
    ("turns", "not both", game_with(outcome=lambda state: None)),
    (
        "turns",
        "out of turn",
        game_with(apply=lambda state, _, action: GAME.apply(state, state.waiting[0], action)),
    ),
    ("purity", "changed the state", game_with(start=with_a_list_of_hands, apply=noting_attempts)),
    ("refusals", "not a Refusal", refusing_with(lambda state: IndexError())),
    ("refusals", "no code or reason", refusing_with(lambda state: Refusal("no", ""))),
    ("refusals", "the preview", game_with(preview=lambda view, action: 1 / 0)),
    ("views", "must have `cards`", view_with(lambda state: {"cards": None})),
    ("views", "JSON", view_with(lambda state: {"stake": object()})),
    ("secrecy", "a spectator has", view_with(lambda state: {"cards": state.hands[0]})),
    ("secrecy", "hidden_cards leaves", game_with(hidden_cards=lambda state, seat: state.stock)),
    ("secrecy", "the view shows", view_with(lambda state: {"shown": state.hands})),
    ("secrecy", "the view shows", view_with(lambda state: {"stake": f"next: {state.stock[0]}"})),
    (
        "secrecy",
        "a refusal shows",
        refusing_with(lambda state: Refusal("no", f"{state.stock[0]} is not yours")),
    ),
    ("secrecy", "can tell where", view_with(lambda state: {"stake": rules.total(state.stock[:20])})),
    (
        "secrecy",
        "can tell where",
        game_with(escape_cost=lambda s, n: GAME.escape_cost(s, n) and s.stock.index(max(s.stock)) / -100 - 1),
    ),
    (
        "clock",
        "is refused",
        game_with(apply=forbidding_draws, advisor=cautious().advisor, on_timeout=lambda *_: Draw()),
    ),
    ("clock", "made to escape", game_with(on_timeout=lambda *_: Escape())),
    (
        "bots",
        "is refused",
        cautious(choose=lambda view, strength: Draw() if strength is Strength.STRONG else Stand()),
    ),
    ("bots", "is refused", cautious(suggest=lambda view, strength: [Stand(), Draw()])),
    ("bots", "is refused", cautious(review=lambda view, action: Remark(Draw()))),
    ("bots", "no hint", cautious(hints=lambda view, strength: [])),
    ("bots", "another move", advisor_with(choose=lambda view, strength: [Draw(), Stand()][next(CALLS) % 2])),
    ("escapes", "just if it can", game_with(escape_cost=lambda state, seat: 1)),
    (
        "escapes",
        "lost less",
        game_with(escape_cost=lambda state, seat: GAME.escape_cost(state, seat) and 1000),
    ),
    ("escapes", "the seats that escaped", outcome_with(lambda ending: {"escaped": ()})),
    ("escapes", "must be scored", game_with(outcome=lambda state: GAME.outcome(state) and Outcome("redeal"))),
    ("points", "not an int", outcome_with(lambda ending: {"points": tuple(map(float, ending.points))})),
    ("points", "must sum to 0", outcome_with(lambda ending: {"points": tuple(map(abs, ending.points))})),
    ("counters", "does not declare", game_with(counters={})),
    ("counters", "each seat", outcome_with(lambda ending: {"counters": ending.counters[:1]})),
    ("sheet", "JSON", outcome_with(lambda ending: {"sheet": object()})),
    ("replay", "is refused", game_with(action_type=Draw | Escape)),
    (
        "replay",
        "another state",
        game_with(start=lambda d, o, _: GAME.start(d, replace(o, five_small=next(CALLS)), 1)),
    ),
]


@pytest.mark.parametrize(("check", "detail", "game"), BROKEN, ids=[f"{row[0]}: {row[1]}" for row in BROKEN])
def test_a_broken_game_fails_the_check_that_it_breaks(monkeypatch, check, detail, game):
    monkeypatch.setattr(testkit, "MOST_MOVES", 50)
    with pytest.raises(Breach, match=detail) as breach:
        check_game(game)
    assert breach.value.check == check


def test_the_games_that_they_vary_pass():
    check_game(cautious(), hands=5)
    check_game(view_with(lambda state: {}), hands=5)


def test_a_breach_comes_with_the_record_that_shows_it():
    with pytest.raises(Breach) as breach:
        check_game(game_with(counters={}))
    record = read_record(json.loads(str(breach.value).partition("The hand so far: ")[2]), {GAME.slug: GAME})
    assert GAME.outcome(record.states()[-1]).status == "finished"
