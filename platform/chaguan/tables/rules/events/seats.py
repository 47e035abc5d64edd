"""What happens to one seat."""

from msgspec.structs import replace

from accounts import cast
from chaguan.tables.rules.events.base import Event
from chaguan.tables.rules.events.hand import score_key
from chaguan.tables.rules.state import Identity, Occupant, Score, TableState, UnseatReason
from games.tuples import put

UNSEATED_KEPT = 16


def with_character(who: Identity, seat: int) -> Identity:
    """Up to format 2 of the log a bot was known only by its seat."""
    if who.player is None and who.character is None:
        return replace(who, character=cast.of_bot(None, seat))
    return who


class Sat(Event, frozen=True):
    change = "seating"
    seat: int
    who: Identity

    def apply(self, state: TableState, at: float) -> TableState:
        who = with_character(self.who, self.seat)
        occupant = Occupant(who, since=at, away_since=at, ready=who.player is None)
        unseated = {player: why for player, why in state.unseated.items() if player != self.who.player}
        return replace(state, seats=put(state.seats, self.seat, occupant), unseated=unseated)


class Left(Event, frozen=True):
    change = "seating"
    seat: int
    why: UnseatReason | None = None  # of a person who did not choose to

    def apply(self, state: TableState, at: float) -> TableState:
        if self.why:
            latest = [*state.unseated.items(), (state.occupant(self.seat).player, self.why)][-UNSEATED_KEPT:]
            state = replace(state, unseated=dict(latest))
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
        is_playing = state.is_in_play(self.seat)
        if is_playing and (hand := state.hand):
            state = replace(state, hand=replace(hand, players=put(hand.players, self.seat, self.who)))
        return state.with_occupant(self.seat, who=self.who, present_on=(), away_since=at, ready=is_playing)


class Merged(Event, frozen=True):
    """A guest has signed in to an account, which takes over all but their seat. `Replaced` moves that."""

    guest: int
    who: Identity

    def apply(self, state: TableState, at: float) -> TableState:
        policy, hand = state.policy, state.hand
        policy = replace(
            policy, manager=self._id(policy.manager), assigned=tuple(map(self._id, policy.assigned))
        )
        if hand:
            players = tuple(self.who if each.player == self.guest else each for each in hand.players)
            hand = replace(hand, players=players)
        return replace(
            state, policy=policy, hand=hand, opener=self._id(state.opener), scores=self._scores(state.scores)
        )

    def _id(self, player: int | None) -> int | None:
        return self.who.player if player == self.guest else player

    def _scores(self, scores: tuple[Score, ...]) -> tuple[Score, ...]:
        by_key, key = {score.key: score for score in scores}, score_key(self.who)
        if old := by_key.pop(score_key(Identity(self.guest)), None):
            own = by_key.get(key) or Score(key, "", bot=False)
            sums = {name: getattr(own, name) + getattr(old, name) for name in ("points", "hands", "wins")}
            by_key[key] = replace(own, name=self.who.name, who=self.who, **sums)
        return tuple(sorted(by_key.values(), key=lambda score: -score.points))


class Renamed(Event, frozen=True):
    """A player has another name or face, wherever the table has them. Their level stays as it was."""

    who: Identity

    def apply(self, state: TableState, at: float) -> TableState:
        key = score_key(self.who)
        return replace(
            state,
            seats=tuple(each and replace(each, who=self._renamed(each.who)) for each in state.seats),
            waiting=tuple(map(self._renamed, state.waiting)),
            hand=state.hand and replace(state.hand, players=tuple(map(self._renamed, state.hand.players))),
            scores=tuple(
                replace(each, name=self.who.name, who=self._renamed(each.who or self.who))
                if each.key == key
                else each
                for each in state.scores
            ),
        )

    def _renamed(self, who: Identity) -> Identity:
        return replace(self.who, level=who.level) if who.player == self.who.player else who


class WaitingSet(Event, frozen=True):
    waiting: tuple[Identity, ...]

    def apply(self, state: TableState, at: float) -> TableState:
        return replace(state, waiting=self.waiting)


class Readied(Event, frozen=True):
    change = "ready"
    seat: int
    entropy: str

    def apply(self, state: TableState, at: float) -> TableState:
        return state.with_occupant(self.seat, ready=True, sits_out=False, entropy=self.entropy, since=at)


class ReadyLapsed(Event, frozen=True):
    """They went away, or the terms changed."""

    seat: int

    def apply(self, state: TableState, at: float) -> TableState:
        return state.with_occupant(self.seat, ready=False, entropy="", since=at)


class SatOut(Event, frozen=True):
    seat: int
    on: bool

    def apply(self, state: TableState, at: float) -> TableState:
        return state.with_occupant(self.seat, sits_out=self.on, ready=False, entropy="", since=at)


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
