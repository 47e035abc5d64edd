import asyncio

import pytest

from chaguan.tables.live.slicing import in_slices


@pytest.mark.parametrize(
    ("count", "expected"),
    [(0, []), (2, [[0, 1]]), (5, [[0, 1], "a move", [2, 3], "a move", [4]])],
)
def test_other_work_gets_a_turn_between_slices_and_may_change_the_collection(count, expected):
    items, happened = dict.fromkeys(range(count)), []

    def move():
        happened.append("a move")
        items.clear()

    async def walk():
        async for some in in_slices(items, 2):
            happened.append(some)
            asyncio.get_running_loop().call_soon(move)
        return list(happened)

    assert asyncio.run(walk()) == expected
