"""A table at one moment: its log, folded. Holds hidden cards and seeds."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from chaguan.tables.rules.terms import Terms
from games import registry
from games.contract import AnyGame
from games.records import Move
from games.tuples import put

Closure = Literal["finished", "dissolved", "empty", "staff"]

# Strangers should not have to sit through a whole clock on every turn of someone who has put the phone down.
TIMEOUTS_BEFORE_AUTOPLAY = 2


class Identity(Struct, frozen=True):
    """Who someone is at the table. The defaults make a bot."""

    player: int | None = None
    name: str = ""
    guest: bool = False
    level: int = 0
    portrait: str = "male"


class Occupant(Struct, frozen=True):
    who: Identity
    since: float  # when they last sat down, got ready or finished a hand
    away_since: float  # means something only while they are away
    ready: bool = False
    entropy: str = ""
    autoplay: bool = False  # by their own choice
    timeouts: int = 0  # in a row
    dissolve: bool = False
    present_on: tuple[str, ...] = ()  # the processes that hold a socket of theirs

    @property
    def is_bot(self) -> bool:
        return self.who.player is None

    @property
    def player(self) -> int:
        assert self.who.player is not None
        return self.who.player

    @property
    def is_away(self) -> bool:
        return not (self.present_on or self.is_bot)


class Score(Struct, frozen=True):
    """One line of the running score. A person's follows them from seat to seat; a bot's is its seat's."""

    key: str
    name: str
    bot: bool
    points: int = 0
    hands: int = 0
    wins: int = 0


class Account(Struct, frozen=True):
    """What a ranked hand did to one player's wallet and ladder."""

    coins: int
    fee: int
    balance: int
    ladder_points: int
    level_before: int
    level: int


class Ending(Struct, frozen=True):
    status: Literal["finished", "redeal", "void"]
    points: tuple[int, ...] = ()
    escaped: tuple[int, ...] = ()
    sheet: Any = None
    accounts: tuple[Account | None, ...] = ()


class Hand(Struct, frozen=True, kw_only=True):
    id: str
    players: tuple[Identity, ...]
    seed: str
    entropy: tuple[str, ...]
    redeals: int
    stake: int
    deal: Any  # as JSON
    dealt_at: float
    turn_at: float  # when the present clock started
    nth: tuple[int, ...]
    moves: tuple[Move, ...] = ()
    position: Any = None  # the engine's state; None if the engine failed to replay the log
    to_act: tuple[int, ...] = ()
    ending: Ending | None = None


class TableState(Struct, frozen=True, kw_only=True):
    id: str
    game_slug: str
    room: str | None = None
    room_id: int | None = None
    code: str | None = None
    opener: int | None = None  # the player who opened a private table
    terms: Terms
    seats: tuple[Occupant | None, ...]
    seed: str  # of the hand in progress, or else of the next
    vacant_since: float  # bots come a set time after this
    resumed_at: float  # no clock or absence counts from before this
    scores: tuple[Score, ...] = ()
    hands_played: int = 0
    closed: Closure | None = None
    hand: Hand | None = None  # the current or last one
    seq: int = 0

    @property
    def game(self) -> AnyGame:
        return registry.installed()[self.game_slug]

    @property
    def is_private(self) -> bool:
        return self.room is None

    @property
    def live_hand(self) -> Hand | None:
        return self.hand if self.hand and self.hand.ending is None else None

    @property
    def free_seats(self) -> list[int]:
        """A seat that is left during a hand belongs to that hand until it ends."""
        if self.closed or self.live_hand:
            return []
        return [seat for seat, occupant in enumerate(self.seats) if occupant is None]

    @property
    def host(self) -> int | None:
        """The seat of whoever opened a private table or, once they have left, of the first person."""
        if not self.is_private:
            return None
        opener = self.seat_of(self.opener)
        return next((seat for seat, _ in self.people()), None) if opener is None else opener

    def people(self) -> Iterator[tuple[int, Occupant]]:
        for seat, occupant in enumerate(self.seats):
            if occupant and occupant.who.player is not None:
                yield seat, occupant

    def seat_of(self, player: int | None) -> int | None:
        if player is not None:
            for seat, occupant in enumerate(self.seats):
                if occupant and occupant.who.player == player:
                    return seat
        return None

    def occupant(self, seat: int) -> Occupant:
        occupant = self.seats[seat]
        assert occupant
        return occupant

    def on_autoplay(self, occupant: Occupant) -> bool:
        if occupant.autoplay or not occupant.timeouts:
            return occupant.autoplay
        return occupant.is_away or (not self.is_private and occupant.timeouts >= TIMEOUTS_BEFORE_AUTOPLAY)

    def played_by_bot(self, seat: int) -> bool:
        occupant = self.seats[seat]
        return occupant is None or occupant.is_bot or self.on_autoplay(occupant)

    def escape_cost(self, seat: int) -> int | None:
        hand = self.live_hand
        return self.game.escape_cost(hand.position, seat) if hand and hand.to_act else None

    def with_occupant(self, seat: int, **changes: Any) -> "TableState":
        return replace(self, seats=put(self.seats, seat, replace(self.occupant(seat), **changes)))
