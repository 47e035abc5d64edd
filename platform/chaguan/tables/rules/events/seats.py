"""What happens to one seat."""

from msgspec.structs import replace

from chaguan.tables.rules.events.base import Event
from chaguan.tables.rules.events.hand import score_key
from chaguan.tables.rules.state import Identity, Occupant, TableState
from games.tuples import put


class Sat(Event, frozen=True):
    change = "seating"
    seat: int
    who: Identity

    def apply(self, state: TableState, at: float) -> TableState:
        occupant = Occupant(self.who, since=at, away_since=at, ready=self.who.player is None)
        return replace(state, seats=put(state.seats, self.seat, occupant))


class Left(Event, frozen=True):
    change = "seating"
    seat: int

    def apply(self, state: TableState, at: float) -> TableState:
        if vote := state.running_vote:
            state = replace(state, vote=replace(vote, answers=put(vote.answers, self.seat, None)))
        if self.seat == state.host:
            state = replace(state, stand_in_host=None)
        return replace(state, seats=put(state.seats, self.seat, None), vacant_since=at)


class Replaced(Event, frozen=True):
    """The person in the seat goes on under another account, with the cards that they hold."""

    change = "seating"
    seat: int
    who: Identity

    def apply(self, state: TableState, at: float) -> TableState:
        if self.seat == state.regular_host:
            state = replace(state, chosen_host=self.who.player)
        if hand := state.live_hand:
            state = replace(state, hand=replace(hand, players=put(hand.players, self.seat, self.who)))
        is_playing = state.live_hand is not None
        return state.with_occupant(self.seat, who=self.who, present_on=(), away_since=at, ready=is_playing)


class Renamed(Event, frozen=True):
    """A seated player has another name or face."""

    seat: int
    who: Identity

    def apply(self, state: TableState, at: float) -> TableState:
        who, hand = self.who, state.hand
        if hand and (dealt := state.dealt_seat(who.player)) is not None:
            as_dealt = replace(who, level=hand.players[dealt].level)
            state = replace(state, hand=replace(hand, players=put(hand.players, dealt, as_dealt)))
        scores = tuple(
            replace(each, name=who.name, who=who) if each.key == score_key(who, self.seat) else each
            for each in state.scores
        )
        return replace(state, scores=scores).with_occupant(self.seat, who=who)


class WaitingSet(Event, frozen=True):
    waiting: tuple[Identity, ...]

    def apply(self, state: TableState, at: float) -> TableState:
        return replace(state, waiting=self.waiting)


class Readied(Event, frozen=True):
    change = "ready"
    seat: int
    entropy: str

    def apply(self, state: TableState, at: float) -> TableState:
        return state.with_occupant(self.seat, ready=True, entropy=self.entropy, since=at)


class ReadyLapsed(Event, frozen=True):
    """They went away, or the terms changed."""

    seat: int

    def apply(self, state: TableState, at: float) -> TableState:
        return state.with_occupant(self.seat, ready=False, entropy="", since=at)


class AutoplaySet(Event, frozen=True):
    seat: int
    on: bool

    def apply(self, state: TableState, at: float) -> TableState:
        return state.with_occupant(self.seat, autoplay=self.on, timeouts=0)


class Arrived(Event, frozen=True):
    seat: int
    worker: str

    def apply(self, state: TableState, at: float) -> TableState:
        if self.seat == state.regular_host:
            state = replace(state, stand_in_host=None)
        present_on = (*state.occupant(self.seat).present_on, self.worker)
        return state.with_occupant(self.seat, present_on=present_on, timeouts=0)


class WentAway(Event, frozen=True):
    seat: int
    worker: str

    def apply(self, state: TableState, at: float) -> TableState:
        present_on = tuple(each for each in state.occupant(self.seat).present_on if each != self.worker)
        return state.with_occupant(self.seat, present_on=present_on, away_since=at)
