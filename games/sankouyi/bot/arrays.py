"""Names for the kinds of array that the bots pass about, and a way to take rows of several at once."""

from collections.abc import Sequence
from typing import Any, Self, TypeAlias

import numpy as np
from msgspec import Struct, structs
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]


class Batch(Struct, frozen=True):
    """Arrays of one length. Indexing takes the same rows of each."""

    def __len__(self) -> int:
        return len(structs.astuple(self)[0])

    def __getitem__(self, rows: Ints | Flags) -> Self:
        return type(self)(*(array[rows] for array in structs.astuple(self)))

    @classmethod
    def join(cls, batches: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*map(structs.astuple, batches), strict=True)))
