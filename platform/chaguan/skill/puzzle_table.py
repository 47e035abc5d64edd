"""A puzzle as a table's `state` message, so that any game's own script can show it and take the answer."""

from typing import Any

import msgspec

from chaguan.skill.puzzles import Position
from chaguan.tables.rules.presenting import Presenter
from chaguan.tables.rules.state import Hand, Identity, Occupant, TableState
from chaguan.tables.rules.terms import Terms


def state_message(position: Position) -> Any:
    record, hand = position.record, position.hand
    seats = hand.seats.select_related("player").order_by("index")
    players = tuple(
        Identity(who.pk, who.display_name, who.is_guest, seat.level, who.portrait)
        if (who := seat.player)
        else Identity()
        for seat in seats
    )
    moves = record.moves[: position.puzzle.at]
    terms = Terms(stake=record.stake, options=hand.record["options"], turn_seconds=0, hints=False)
    table = TableState(
        id=hand.table_id,
        game_slug=hand.game,
        terms=terms,
        seats=tuple(Occupant(who, since=0, away_since=0, present_on=("here",)) for who in players),
        seed="",
        vacant_since=0,
        resumed_at=0,
        paused_at=0,  # no clock runs
        hand=Hand(
            id=hand.id,
            players=players,
            seed="",
            entropy=(),
            redeals=0,
            stake=record.stake,
            deal=None,
            dealt_at=0,
            turn_at=0,
            nth=tuple(sum(move.seat == seat for move in moves) for seat in range(len(players))),
            position=position.state,
            to_act=record.game.to_act(position.state),
        ),
    )
    return msgspec.json.decode(Presenter().message(table, players[position.seat].player, None, now=0))
