"""Puts each scored hand in the archive, inside the transaction that settles it."""

from typing import Any

from chaguan.archive.models import Hand, HandSeat
from chaguan.tables.signals import ScoredHand


def file_hand(hand: ScoredHand, **kwargs: Any) -> None:
    Hand.objects.create(
        id=hand.id,
        table_id=hand.table_id,
        game=hand.record.game.slug,
        room_id=hand.room_id,
        ranked=hand.ranked,
        rate=hand.rate,
        rules_version=hand.record.game.rules_version,
        record=hand.record.to_json(),
        result=hand.result,
        sheet=hand.sheet,
        proof=hand.proof,
        dealt_at=hand.dealt_at,
        scored_at=hand.scored_at,
    )
    HandSeat.objects.bulk_create(
        HandSeat(
            hand_id=hand.id,
            index=index,
            player_id=seat.player_id,
            level=seat.level,
            points=seat.points,
            coins=seat.coins,
            fee=seat.fee,
            escaped=seat.escaped,
            counters=seat.counters,
            scored_at=hand.scored_at,
        )
        for index, seat in enumerate(hand.seats)
    )
