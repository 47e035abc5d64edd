"""Chance that anyone can redo: a stream of fair draws from a secret seed and the players' own entropy."""

import hashlib
import hmac
import secrets
import struct
from collections.abc import Iterator, Sequence
from itertools import count
from typing import TypeVar

T = TypeVar("T")

_WORD_VALUES = 2**32


def new_seed() -> str:
    return secrets.token_hex(32)


def commitment(seed: str) -> str:
    """What is published before a deal, so that its seed cannot be changed afterwards."""
    return hashlib.sha256(seed.encode()).hexdigest()


class Chance:
    """Draws numbers from 32-bit big-endian words.

    Block n of the stream is the HMAC-SHA256 of "{entropy, joined by commas}:{redeals}:{n}",
    keyed by the seed's text.
    """

    def __init__(self, seed: str, entropy: Sequence[str] = (), redeals: int = 0) -> None:
        self._words = _words(seed.encode(), f"{','.join(entropy)}:{redeals}")

    def below(self, bound: int) -> int:
        # Words past the last whole multiple of the bound would favour small numbers.
        limit = _WORD_VALUES - _WORD_VALUES % bound
        while (word := next(self._words)) >= limit:
            pass
        return word % bound

    def shuffled(self, items: Sequence[T]) -> tuple[T, ...]:
        """Fisher-Yates, from the last place down."""
        order = list(items)
        for place in range(len(order) - 1, 0, -1):
            other = self.below(place + 1)
            order[place], order[other] = order[other], order[place]
        return tuple(order)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]


def _words(key: bytes, prefix: str) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", hmac.digest(key, f"{prefix}:{block}".encode(), "sha256"))
