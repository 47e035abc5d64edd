"""What the ledger asks of the archive, which registers its answer as it starts."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass


@dataclass
class Hands:
    # Each one's game and room, in the active language, by its id.
    describe: Callable[[Collection[str]], Mapping[str, str]] = lambda hand_ids: {}


hands = Hands()
