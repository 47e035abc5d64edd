"""What the archive asks of clubs and tournaments, which register their answers as they start."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from datetime import tzinfo
from typing import Any

from accounts.models import Player
from chaguan.tables.signals import ScoredHand


@dataclass
class Clubs:
    ids_of: Callable[[Player], Collection[str]] = lambda player: ()  # those of which they are a member now
    zone_of: Callable[[str], tzinfo | None] = lambda club_id: None  # None for the site's


@dataclass
class Tournaments:
    # The ids of those that someone may see, as a queryset of one column.
    visible_to: Callable[[Player | None], Iterable[Any]] = lambda viewer: ()
    board_of: Callable[[ScoredHand], int] = lambda hand: hand.number


@dataclass
class Staff:
    # The ids of the reported hands that one of them has opened, as a queryset of one column.
    opened_hands: Callable[[Player], Iterable[Any]] = lambda viewer: ()


clubs = Clubs()
staff = Staff()
tournaments = Tournaments()
# Each gives a sentence for every disagreement that it finds, and only reads.
audits: list[Callable[[], Iterable[str]]] = []
