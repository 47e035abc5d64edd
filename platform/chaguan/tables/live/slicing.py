"""Walking over every socket or table without keeping the others' moves waiting."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")


async def in_slices(items: Iterable[T], size: int = 100) -> AsyncIterator[list[T]]:
    """The items as they are now. The event loop has a turn between one slice and the next."""
    whole = list(items)
    for start in range(0, len(whole), size):
        if start:
            await asyncio.sleep(0)
        yield whole[start : start + size]
