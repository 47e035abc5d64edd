"""Arrangements and showdowns in the form that a table script shows them."""

from msgspec import Struct

from games.cards import Cards
from games.contract import Outcome
from games.lanes.hands import ESCAPED, Lanes, Rules, Showing, Special
from games.lanes.house_rules import PUBLISHED, HouseRules
from games.lanes.ranks import in_order
from games.lanes.showdown import Showdown, settle
from games.lanes.state import State
from games.refusals import N_

COUNTERS = {
    "sweeps": N_("Sweeps"),
    "specials": N_("Special hands"),
    "fouls": N_("Fouls"),
}


class NamedLane(Struct, frozen=True):
    cards: Cards
    kind: str
    value: int
    stand_ins: Cards


class NamedSpecial(Struct, frozen=True):
    kind: str
    value: int


class Preview(Struct, frozen=True):
    """An arrangement that is not yet confirmed."""

    lanes: tuple[NamedLane, ...]
    foul: bool  # if it is not declared
    special: NamedSpecial | None  # counts by itself
    declarable: NamedSpecial | None  # counts if it is declared


class SeatLine(Struct, frozen=True):
    cards: Cards
    lanes: tuple[NamedLane, ...]  # none for a seat that escaped
    foul: bool
    special: NamedSpecial | None


class Sheet(Struct, frozen=True, omit_defaults=True):
    stake: int
    seats: tuple[SeatLine, ...]
    showdown: Showdown
    house: HouseRules = PUBLISHED


def preview(rules: Rules, lanes: Lanes) -> Preview:
    silent, declared = rules.show(lanes, declare=False), rules.show(lanes, declare=True)
    declarable = declared.special if declared.special != silent.special else None
    return Preview(_name_lanes(lanes, silent), silent.foul, _name(silent.special), _name(declarable))


def outcome(rules: Rules, state: State) -> Outcome:
    showings = [rules.show(made.lanes, made.declare) if made else ESCAPED for made in state.arrangements]
    holders = tuple(seat for seat, cards in enumerate(state.hands) if state.house.horse in cards)
    showdown = settle(showings, state.escaped, state.house, holders)
    lines = tuple(
        SeatLine(
            cards, _name_lanes(made.lanes if made else (), showing), showing.foul, _name(showing.special)
        )
        for cards, made, showing in zip(state.hands, state.arrangements, showings, strict=True)
    )
    counters = tuple(
        {
            "sweeps": int(seat in showdown.sweeps),
            "specials": int(showing.special is not None),
            "fouls": int(showing.foul and seat not in state.escaped),
        }
        for seat, showing in enumerate(showings)
    )
    points = tuple(total * state.stake for total in showdown.totals)
    sheet = Sheet(state.stake, lines, showdown, state.house)
    return Outcome("finished", points, state.escaped, counters, sheet)


def _name_lanes(lanes: Lanes, showing: Showing) -> tuple[NamedLane, ...]:
    return tuple(
        NamedLane(in_order(cards), lane.kind, value, lane.stand_ins)
        for cards, lane, value in zip(lanes, showing.lanes, showing.values, strict=True)
    )


def _name(special: Special | None) -> NamedSpecial | None:
    return NamedSpecial(special.kind, special.value) if special else None
