"""The values that a hand of a lane game is made of."""

from msgspec import Struct

from games.actions import Action
from games.cards import Cards, check_known
from games.lanes.hands import Lanes
from games.lanes.house_rules import PUBLISHED, HouseRules


class Deal(Struct, frozen=True):
    hands: tuple[Cards, ...]

    def __post_init__(self) -> None:
        check_known(*self.hands)


class Arrange(Action, frozen=True, tag="arrange"):
    lanes: Lanes  # head, middle, back
    declare: bool = False  # 报到

    def __post_init__(self) -> None:
        check_known(*self.lanes)


class State(Struct, frozen=True):
    stake: int
    jokers: bool  # whether the deck has them
    hands: tuple[Cards, ...]
    arrangements: tuple[Arrange | None, ...]
    escaped: tuple[int, ...] = ()
    house: HouseRules = PUBLISHED

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that have neither arranged nor escaped."""
        return tuple(
            seat for seat, done in enumerate(self.arrangements) if not done and seat not in self.escaped
        )


class View(Struct, frozen=True, omit_defaults=True):
    seat: int | None
    cards: Cards  # high to low
    stake: int
    jokers: bool
    sizes: tuple[int, int, int]
    arranged: tuple[bool, ...]  # per seat
    escaped: tuple[int, ...]
    arrangement: Arrange | None  # the viewer's own, once made
    house: HouseRules = PUBLISHED
