"""Everything that can happen at a table, and what each does to its state.

Events are stored as JSON under their class's name, so names and fields are part of the database's format.
"""

from typing import Any, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from chaguan.tables.rules.state import Closure, Ending, Hand, Identity, Occupant, Score, TableState
from chaguan.tables.rules.terms import Terms
from games.actions import Escape
from games.records import Move
from games.tuples import put

Actor = Literal["player", "bot", "clock"]


class Event(Struct, frozen=True, tag=True):
    is_checkpoint: ClassVar[bool] = False  # it holds the whole state, so nothing before it need be read

    def apply(self, state: TableState, at: float) -> TableState:
        raise NotImplementedError

    def apply_without_engine(self, state: TableState, at: float) -> TableState:
        """For a log that today's engine cannot replay. Its hand is left without a position, to be voided."""
        return self.apply(state, at)


class Opened(Event, frozen=True):
    is_checkpoint = True
    table: TableState

    def apply(self, state: TableState, at: float) -> TableState:
        return self.table


class Sat(Event, frozen=True):
    seat: int
    who: Identity

    def apply(self, state: TableState, at: float) -> TableState:
        occupant = Occupant(self.who, since=at, away_since=at, ready=self.who.player is None)
        return replace(state, seats=put(state.seats, self.seat, occupant))


class Left(Event, frozen=True):
    seat: int

    def apply(self, state: TableState, at: float) -> TableState:
        return replace(state, seats=put(state.seats, self.seat, None), vacant_since=at)


class Readied(Event, frozen=True):
    seat: int
    entropy: str

    def apply(self, state: TableState, at: float) -> TableState:
        return state.with_occupant(self.seat, ready=True, entropy=self.entropy, since=at)


class AutoplaySet(Event, frozen=True):
    seat: int
    on: bool

    def apply(self, state: TableState, at: float) -> TableState:
        return state.with_occupant(self.seat, autoplay=self.on, timeouts=0)


class Voted(Event, frozen=True):
    seat: int
    dissolve: bool

    def apply(self, state: TableState, at: float) -> TableState:
        return state.with_occupant(self.seat, dissolve=self.dissolve)


class Arrived(Event, frozen=True):
    seat: int
    worker: str

    def apply(self, state: TableState, at: float) -> TableState:
        present_on = (*state.occupant(self.seat).present_on, self.worker)
        return state.with_occupant(self.seat, present_on=present_on, timeouts=0)


class WentAway(Event, frozen=True):
    seat: int
    worker: str

    def apply(self, state: TableState, at: float) -> TableState:
        present_on = tuple(each for each in state.occupant(self.seat).present_on if each != self.worker)
        return state.with_occupant(self.seat, present_on=present_on, away_since=at)


class Amended(Event, frozen=True):
    """Between hands, a public table takes on what has been changed in its room."""

    terms: Terms

    def apply(self, state: TableState, at: float) -> TableState:
        return replace(state, terms=self.terms)


class Resumed(Event, frozen=True):
    """The site failed this table for a while, so its clocks and absences start again."""

    def apply(self, state: TableState, at: float) -> TableState:
        return replace(state, resumed_at=at)


class Dealt(Event, frozen=True):
    is_checkpoint = True
    table: TableState  # without a hand
    hand: str
    entropy: tuple[str, ...]
    redeals: int
    stake: int
    deal: Any

    def apply(self, state: TableState, at: float) -> TableState:
        game = self.table.game
        position = game.start(
            game.read_deal(self.deal), game.read_options(self.table.terms.options), self.stake
        )
        return replace(
            self.table, hand=replace(self._hand(at), position=position, to_act=game.to_act(position))
        )

    def apply_without_engine(self, state: TableState, at: float) -> TableState:
        return replace(self.table, hand=self._hand(at))

    def _hand(self, at: float) -> Hand:
        players = tuple(occupant.who for occupant in self.table.seats if occupant)
        return Hand(
            id=self.hand,
            players=players,
            seed=self.table.seed,
            entropy=self.entropy,
            redeals=self.redeals,
            stake=self.stake,
            deal=self.deal,
            dealt_at=at,
            turn_at=at,
            nth=(0,) * len(players),
        )


class Acted(Event, frozen=True):
    seat: int
    action: Any  # as JSON
    by: Actor

    def apply(self, state: TableState, at: float) -> TableState:
        """Raises the engine's Refusal: a move is checked by folding it."""
        game, hand, seat = state.game, state.hand, self.seat
        assert hand
        action = game.read_action(self.action)
        position = game.act(hand.position, seat, action)
        to_act = game.to_act(position)
        # Seats that act at the same time share one clock, and an escape buys nobody time.
        same_turn = all(each in hand.to_act for each in to_act) and (
            seat not in to_act or isinstance(action, Escape)
        )
        hand = replace(
            hand,
            position=position,
            to_act=to_act,
            moves=(*hand.moves, Move(seat, action)),
            nth=put(hand.nth, seat, hand.nth[seat] + 1),
            turn_at=hand.turn_at if same_turn else at,
        )
        return self._count_timeouts(replace(state, hand=hand))

    def apply_without_engine(self, state: TableState, at: float) -> TableState:
        assert state.hand
        return replace(state, hand=replace(state.hand, position=None, to_act=()))

    def _count_timeouts(self, state: TableState) -> TableState:
        occupant = state.seats[self.seat]
        if occupant and self.by == "clock":
            return state.with_occupant(self.seat, timeouts=occupant.timeouts + 1)
        if occupant and occupant.timeouts and self.by == "player":
            return state.with_occupant(self.seat, timeouts=0)
        return state


class Ended(Event, frozen=True):
    ending: Ending
    next_seed: str

    def apply(self, state: TableState, at: float) -> TableState:
        assert state.hand
        finished = self.ending.status == "finished"
        return replace(
            state,
            hand=replace(state.hand, to_act=(), ending=self.ending),
            seats=tuple(each and self._rested(seat, each, at) for seat, each in enumerate(state.seats)),
            seed=self.next_seed,
            vacant_since=at,
            scores=self._scores(state.scores, state.hand) if finished else state.scores,
            hands_played=state.hands_played + finished,
        )

    def _rested(self, seat: int, occupant: Occupant, at: float) -> Occupant:
        account = self.ending.accounts[seat] if self.ending.accounts else None
        who = replace(occupant.who, level=account.level) if account else occupant.who
        return replace(occupant, who=who, since=at, ready=occupant.is_bot, entropy="", timeouts=0)

    def _scores(self, before: tuple[Score, ...], hand: Hand) -> tuple[Score, ...]:
        scores = {score.key: score for score in before}
        for seat, (who, points) in enumerate(zip(hand.players, self.ending.points, strict=True)):
            key = score_key(who, seat)
            old = scores.get(key) or Score(key, who.name, bot=who.player is None)
            scores[key] = replace(
                old,
                name=who.name,
                points=old.points + points,
                hands=old.hands + 1,
                wins=old.wins + (points > 0),
            )
        return tuple(sorted(scores.values(), key=lambda score: -score.points))


class Closed(Event, frozen=True):
    why: Closure

    def apply(self, state: TableState, at: float) -> TableState:
        return replace(state, closed=self.why)


AnyEvent = (
    Opened | Closed | Amended | Resumed
    | Sat | Left | Readied | AutoplaySet | Voted | Arrived | WentAway
    | Dealt | Acted | Ended
)  # fmt: skip


def score_key(who: Identity, seat: int) -> str:
    return f"seat {seat}" if who.player is None else f"player {who.player}"
