"""What must hold of a deal, of every position, and of a finished hand."""

import json
import pickle
from contextlib import suppress
from random import Random

import msgspec

from games.actions import Action, Escape
from games.advice import Strength
from games.records import Illegal, read_record
from games.refusals import Malformed, Refusal
from games.shuffle import Chance
from games.testkit.playing import Playing
from games.testkit.secrecy import require_no_secret
from games.testkit.wild import wild_action

_WILD_ACTIONS = 6  # for each seat


def dealing(playing: Playing, seats: int, seed: str) -> None:
    again = playing.game.deal(seats, playing.options, Chance(seed))
    playing.require(again == playing.deal, "dealing", "the same chance gave another deal")
    playing.require(len(playing.seats) == seats, "dealing", f"the deal is not for {seats} seats")


def turns(playing: Playing) -> None:
    to_act, over = playing.game.to_act(playing.state), playing.game.outcome(playing.state) is not None
    in_order = list(to_act) == [seat for seat in playing.seats if seat in to_act]
    playing.require(in_order, "turns", f"to_act is {to_act}, not seats from the lowest up")
    playing.require(over != bool(to_act), "turns", "there must be a seat to act or an outcome, not both")


def refusals(playing: Playing, random: Random) -> None:
    """Anything well formed is taken or refused with a reason, and out of turn only an escape is taken."""
    game, state = playing.game, playing.state
    to_act = game.to_act(state)
    for seat in playing.seats:
        view = game.view(state, seat)
        actions = [wild_action(game, view, random) for _ in range(_WILD_ACTIONS)]
        for action in [*actions, game.on_timeout(state, to_act[0], Chance(""))]:
            refusal = _refusal(playing, seat, action)
            if refusal is None:
                allowed = seat in to_act or isinstance(action, Escape)
                playing.require(allowed, "turns", f"seat {seat}'s {action} was taken out of turn")
            else:
                playing.require(refusal.code and str(refusal), "refusals", f"{action} got no code or reason")
                if action in actions:
                    require_no_secret(playing, seat, "a refusal", str(refusal), known=action)
            try:
                with suppress(Refusal):
                    msgspec.json.encode(game.preview(view, action))
            except Exception as error:
                raise playing.breach("refusals", f"the preview of {action} raised {error!r}") from error


def escapes(playing: Playing) -> None:
    for seat in playing.seats:
        priced = playing.game.escape_cost(playing.state, seat) is not None
        taken = _refusal(playing, seat, Escape()) is None
        playing.require(
            priced == taken, "escapes", f"seat {seat} must have an escape_cost just if it can escape"
        )


def advice(playing: Playing, seat: int) -> None:
    """Advice is worked out in another process, so the view goes through pickle, as it does there."""
    advisor = playing.game.advisor
    view = pickle.loads(pickle.dumps(playing.game.view(playing.state, seat)))
    for strength in Strength:
        hints = advisor.hints(view, strength)
        playing.require(hints, "bots", f"the {strength} bot has no hint")
        for hint in hints:
            playing.legal("bots", seat, hint.action)
        action = playing.legal("bots", seat, advisor.choose(view, strength))
        playing.require(advisor.choose(view, strength) == action, "bots", "the same view got another move")
    if remark := advisor.review(view, playing.game.on_timeout(playing.state, seat, Chance(""))):
        playing.legal("bots", seat, remark.best)


def outcome(playing: Playing) -> None:
    ending = playing.game.outcome(playing.state)
    if ending is None or ending.status == "redeal":
        playing.require(not playing.quoted_escapes, "escapes", "a hand with an escape must be scored")
        return
    points, seats = ending.points, len(playing.seats)
    playing.require([*map(type, points)] == [int] * seats, "points", f"{points} is not an int for each seat")
    balanced = sum(points) <= 0 if playing.quoted_escapes else sum(points) == 0
    playing.require(balanced, "points", f"{points} must sum to 0, or to less after an escape")
    listed = sorted(ending.escaped) == sorted(playing.quoted_escapes)
    playing.require(listed, "escapes", f"the outcome has {ending.escaped} as the seats that escaped")
    for seat, cost in playing.quoted_escapes.items():
        playing.require(points[seat] <= -cost, "escapes", f"seat {seat} lost less than its escape_cost")
    named = {name for counters in ending.counters for name in counters} <= playing.game.counters.keys()
    playing.require(named, "counters", "the outcome has a counter that the game does not declare")
    playing.require(len(ending.counters) in (0, seats), "counters", "they are not one set for each seat")
    try:
        msgspec.json.encode(ending.sheet)
    except TypeError as error:
        raise playing.breach("sheet", f"it cannot be sent as JSON: {error}") from None


def replay(playing: Playing) -> None:
    """Tables are rebuilt from their logs, so the record must lead back to the very same state."""
    game = playing.game
    try:
        record = read_record(json.loads(json.dumps(playing.record.to_json())), {game.slug: game})
        same = record.states()[-1] == playing.state
    except (Malformed, Illegal) as error:
        raise playing.breach("replay", f"the record is refused: {error}") from None
    playing.require(same, "replay", "the record leads to another state")


def _refusal(playing: Playing, seat: int, action: Action) -> Refusal | None:
    try:
        playing.attempt(seat, action)
    except Refusal as refusal:
        return refusal
    return None
