import asyncio

from asgiref.sync import async_to_sync

from chaguan.tables.live.client import LONGEST_BACKLOG, TRY_AGAIN, Client


@async_to_sync
async def delivered(client):
    frames = []

    async def send(frame):
        frames.append(frame)

    delivery = asyncio.create_task(client.deliver(send))
    await asyncio.sleep(0)
    delivery.cancel()
    return frames


def test_a_client_that_reads_nothing_is_closed_rather_than_buffered_for_ever():
    client = Client("en")
    for _ in range(3 * LONGEST_BACKLOG):
        client.send("pong")
    assert delivered(client) == [{"type": "websocket.close", "code": TRY_AGAIN}]


def test_legal_moves_are_never_too_fast(settings):
    settings.RATE_LIMITS, client = True, Client("en")
    for _ in range(1000):
        assert all(client.count_message(kind) for kind in ("hint", "preview", "act"))
        client.credit_move()
