"""Ending a hand: the ledger, the ladder and the archive, in the transaction of its last action."""

from datetime import UTC, datetime
from typing import Any

import msgspec

from chaguan.ladders import standings
from chaguan.ledger import settlement
from chaguan.tables.rules import commands
from chaguan.tables.rules.draft import Draft
from chaguan.tables.rules.events import Ended
from chaguan.tables.rules.state import Account, Ending, Hand, TableState
from chaguan.tables.signals import ScoredHand, ScoredSeat, hand_scored
from chaguan.tables.storage import dealing
from games.contract import Outcome
from games.records import Record, result_of
from games.shuffle import commitment, new_seed

REDEALS_IN_A_ROW = 3


def conclude(draft: Draft, hand: Hand, outcome: Outcome) -> None:
    if outcome.status == "finished":
        _score(draft, hand, outcome)
    elif hand.redeals + 1 < REDEALS_IN_A_ROW and all(draft.state.seats):
        dealing.redeal(draft, hand)
    else:
        draft.add(Ended(Ending("redeal"), new_seed()))


def proof_of(hand: Hand) -> dict[str, Any]:
    """Only for a finished hand: the seed gives away every card."""
    return {
        "commitment": commitment(hand.seed),
        "seed": hand.seed,
        "entropy": list(hand.entropy),
        "redeals": hand.redeals,
    }


def _score(draft: Draft, hand: Hand, outcome: Outcome) -> None:
    state, at = draft.state, datetime.fromtimestamp(draft.now, UTC)
    accounts = _settle(state, hand, outcome, at) if state.terms.ranked else (None,) * len(hand.players)
    ending = Ending("finished", outcome.points, outcome.escaped, msgspec.to_builtins(outcome.sheet), accounts)
    hand_scored.send(TableState, hand=_scored_hand(state, hand, outcome, ending, at))
    draft.add(Ended(ending, new_seed()))
    if draft.state.hands_played == state.terms.hands:
        commands.close(draft, "finished")


def _settle(state: TableState, hand: Hand, outcome: Outcome, at: datetime) -> tuple[Account | None, ...]:
    stakes = [
        settlement.Stake(who.player, outcome.points[seat], seat in outcome.escaped)
        for seat, who in enumerate(hand.players)
    ]
    payouts = settlement.settle_hand(hand.id, stakes, rate=state.terms.rate, fee=state.terms.fee)
    scores = [
        standings.Score(stake.player_id, stake.points, stake.escaped, _counters(outcome, seat))
        for seat, stake in enumerate(stakes)
        if stake.player_id is not None
    ]
    steps = standings.record_hand(hand.id, state.game_slug, scores, at)
    accounts: list[Account | None] = []
    for who, payout in zip(hand.players, payouts, strict=True):
        if who.player is None or payout is None:
            accounts.append(None)
        else:
            step = steps[who.player]
            accounts.append(
                Account(payout.coins, payout.fee, payout.balance, step.points, step.level_before, step.level)
            )
    return tuple(accounts)


def _scored_hand(state: TableState, hand: Hand, outcome: Outcome, ending: Ending, at: datetime) -> ScoredHand:
    game = state.game
    seats = tuple(
        ScoredSeat(
            player_id=who.player,
            level=who.level,
            points=outcome.points[seat],
            escaped=seat in outcome.escaped,
            counters=_counters(outcome, seat),
            coins=account.coins if account else 0,
            fee=account.fee if account else 0,
        )
        for seat, (who, account) in enumerate(zip(hand.players, ending.accounts, strict=True))
    )
    return ScoredHand(
        id=hand.id,
        table_id=state.id,
        room_id=state.room_id,
        ranked=state.terms.ranked,
        rate=state.terms.rate,
        record=Record(
            game, game.read_options(state.terms.options), hand.stake, game.read_deal(hand.deal), hand.moves
        ),
        result=result_of(outcome),
        sheet=ending.sheet,
        proof=proof_of(hand),
        seats=seats,
        dealt_at=datetime.fromtimestamp(hand.dealt_at, UTC),
        scored_at=at,
    )


def _counters(outcome: Outcome, seat: int) -> dict[str, int]:
    return outcome.counters[seat] if outcome.counters else {}
