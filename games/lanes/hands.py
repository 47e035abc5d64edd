"""How a seat's three lanes are judged. Each game fills in `Rules` with its own tables."""

from abc import ABC, abstractmethod
from typing import Self, TypeAlias

from msgspec import Struct

from games.cards import FULL_DECK, JOKERS, PLAIN_DECK, Cards
from games.lanes.house_rules import HouseRules

HEAD, MIDDLE, BACK = range(3)

Lanes: TypeAlias = tuple[Cards, ...]


class Lane(Struct, frozen=True):
    """What the cards of one lane make. Its strength is the same wherever it is placed; its value is not."""

    kind: str
    order: tuple[int, ...]  # the type, then the ranks that count
    suit: int = 0  # breaks a tie, in the types where it may
    stand_ins: Cards = ()  # what the jokers stand for

    @property
    def strength(self) -> tuple[tuple[int, ...], int]:
        return self.order, self.suit


class Special(Struct, frozen=True):
    kind: str
    order: tuple[int, ...]  # its place in the game's table, then what parts two of the kind
    value: int
    must_declare: bool = False  # 报到


class Showing(Struct, frozen=True):
    """What a seat brings to the showdown: a special, else a foul (倒水), else ordinary lanes."""

    lanes: tuple[Lane, ...] = ()
    values: tuple[int, ...] = ()
    foul: bool = False
    special: Special | None = None
    has_joker: bool = False


ESCAPED = Showing(foul=True)


def is_foul(head: Lane, middle: Lane, back: Lane) -> bool:
    # Suits play no part. A head that equals the start of the middle sorts lower, as the rules ask.
    return not head.order <= middle.order <= back.order


class Rules(ABC):
    sizes: tuple[int, int, int]

    @abstractmethod
    def lane(self, cards: Cards) -> Lane: ...

    @abstractmethod
    def value(self, lane: Lane, position: int) -> int:
        """The 水 that the lane takes when it wins as the head, middle or back."""

    @abstractmethod
    def card_special(self, cards: Cards) -> Special | None:
        """The highest special that the cards make, whatever the lanes."""

    @abstractmethod
    def lane_special(self, lanes: Lanes) -> Special | None:
        """The highest special whose pattern the lanes show, fouled or not.

        The arranger looks for one only where all three lanes are runs, or each is of one suit.
        """

    def deck(self, seats: int, jokers: bool) -> Cards:
        """In the order in which it is shuffled, on which every proof of a deal depends."""
        return FULL_DECK if jokers else PLAIN_DECK

    def under(self, house: HouseRules) -> Self:
        """These rules as the house rules change them."""
        return self

    def can_declare(self, lanes: Lanes) -> bool:
        return bool(self.card_special(sum(lanes, ())) or self.lane_special(lanes))

    def fouls(self, lanes: Lanes) -> bool:
        return is_foul(*map(self.lane, lanes))

    def show(self, lanes: Lanes, declare: bool) -> Showing:
        cards, made = sum(lanes, ()), tuple(map(self.lane, lanes))
        foul = is_foul(*made)
        specials = [self.card_special(cards), None if foul else self.lane_special(lanes)]
        counting = [special for special in specials if special and (declare or not special.must_declare)]
        special = max(counting, key=lambda special: special.order, default=None)
        return Showing(
            lanes=made,
            values=tuple(self.value(lane, position) for position, lane in enumerate(made)),
            foul=foul and special is None,
            special=special,
            has_joker=any(card in JOKERS for card in cards),
        )

    def split(self, cards: Cards) -> Lanes:
        """The cards as lanes, in the order given."""
        head, middle, _ = self.sizes
        return cards[:head], cards[head : head + middle], cards[head + middle :]
