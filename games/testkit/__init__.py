"""The contract test. Every game, ours or a plug-in, passes `check_game` under seeded random play."""

from collections.abc import Iterable
from contextlib import suppress
from math import lcm
from random import Random

from msgspec import Struct

from games.actions import Escape
from games.advice import Strength
from games.contract import AnyGame
from games.inspection import faults_of
from games.options import options_of
from games.records import Move
from games.refusals import Refusal
from games.shuffle import Chance
from games.testkit import checks, secrecy
from games.testkit.playing import Breach, Playing
from games.testkit.wild import wild_action

__all__ = ["Breach", "check_game"]

MOST_MOVES = 2000
_WILD_TRIES = 6
# A hand's first position gets the slow checks, and so does one in this many of the others.
_STUDY_EVERY, _ADVISE_EVERY = 8, 30


def check_game(game: AnyGame, hands: int = 30, seed: str = "", options: Iterable[Struct] = ()) -> None:
    """Play `hands` hands, and raise Breach at the first fault, with the record that shows it.

    The hands go through the numbers of seats and through `options` side by side, until they have made
    every pair. By default, `options` are the game's defaults, its presets, and each other value of each
    switch and choice.
    """
    if faults := faults_of(game):
        raise Breach("declarations", "; ".join(faults))
    sets = list(options) or _usual_options(game)
    for number in range(hands):
        # The shift brings up the pairs that two cycles with a common factor would never make.
        shift = number // lcm(len(game.seats), len(sets))
        seats, chosen = game.seats[number % len(game.seats)], sets[(number + shift) % len(sets)]
        _check_hand(game, seats, chosen, f"{seed}:{number}", with_escapes=number % 3 == 2)


def _usual_options(game: AnyGame) -> list[Struct]:
    changes = [{}, *(preset.options for preset in game.presets)]
    changes += [{option.key: value} for option in options_of(game.options_type) for value in option.values]
    sets = [game.read_options(change) for change in changes]
    return [each for place, each in enumerate(sets) if each not in sets[:place]]


def _check_hand(game: AnyGame, seats: int, options: Struct, seed: str, with_escapes: bool) -> None:
    random = Random(seed)
    playing = Playing(game, options, random.choice([1, 5]), game.deal(seats, options, Chance(seed)))
    checks.dealing(playing, seats, seed)
    secrecy.own_cards(playing)
    while True:
        checks.turns(playing)
        secrecy.named_cards(playing)
        if not game.to_act(playing.state):
            break
        playing.require(len(playing.moves) < MOST_MOVES, "ends", f"no end after {MOST_MOVES} moves")
        if not playing.moves or random.randrange(_STUDY_EVERY) == 0:
            checks.refusals(playing, random)
            checks.escapes(playing)
            secrecy.swapped_cards(playing, random)
        if not playing.moves or random.randrange(_ADVISE_EVERY) == 0:
            checks.advice(playing, random.choice(game.to_act(playing.state)))
        playing.make(_random_move(playing, random, with_escapes))
    checks.escapes(playing)
    checks.outcome(playing)
    checks.replay(playing)


def _random_move(playing: Playing, random: Random, with_escapes: bool) -> Move:
    """The clock's move, the plain bot's, a wild one that happens to be legal, or now and then an escape."""
    game, state = playing.game, playing.state
    seat, leaver = random.choice(game.to_act(state)), random.choice(playing.seats)
    if with_escapes and random.random() < 0.3 and game.escape_cost(state, leaver) is not None:
        return Move(leaver, Escape())
    view = game.view(state, seat)
    actions = [
        playing.legal("clock", seat, game.on_timeout(state, seat, Chance(str(random.random())))),
        playing.legal("bots", seat, game.advisor.choose(view, Strength.PLAIN)),
    ]
    for _ in range(_WILD_TRIES):
        with suppress(Refusal):
            if not isinstance(action := wild_action(game, view, random), Escape):
                playing.attempt(seat, action)
                return Move(seat, random.choice([action, *actions]))
    return Move(seat, random.choice(actions))
