"""A table's match follows it, inside the table's own transactions."""

from collections.abc import Sequence

from chaguan.archive.matches import totals
from chaguan.archive.models import Hand, HandSeat, Match
from chaguan.database import plain_sql
from chaguan.tables.facts import TableFacts
from chaguan.tables.rules.policy import Policy


def club_of(policy: Policy) -> str:
    return policy.organiser or "" if policy.kind == "club" else ""


def open_match(table: TableFacts) -> None:
    if table.match:
        match = Match(
            id=table.match,
            table_id=table.id,
            game=table.game,
            options=table.terms.options,
            stake=table.terms.stake,
            seats=len(table.seats),
            club=club_of(table.policy),
            opener_id=table.opener or table.policy.manager,
            started_at=table.at,
        )
        plain_sql.insert([match])


def add_hand(hand: Hand, seats: Sequence[HandSeat]) -> None:
    assert hand.match_id
    match = totals.locked(hand.match_id)
    with totals.changing(match) as rows:
        if not match.hand_count:
            match.started_at = hand.dealt_at
        match.hand_count += 1
        match.last_hand_at = hand.scored_at
        for seat in seats:
            totals.row_for(seat, match, rows).count(seat.points)


def take_back(hand: Hand) -> None:
    assert hand.match_id
    match = totals.locked(hand.match_id)
    with totals.changing(match) as rows:
        for seat in hand.seats.all():
            totals.row_for(seat, match, rows).count(seat.points, times=-1)


def close_match(table: TableFacts) -> None:
    if table.match:
        match = totals.locked(table.match)
        with totals.changing(match):
            match.closed_at = table.at
            totals.number_finish(match)
