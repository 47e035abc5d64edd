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


async def test_a_frame_that_is_written_at_once_never_overtakes_one_that_waits():
    written, has_room, may_finish = [], [True, False, True], asyncio.Event()

    def send_now(frame):
        if sent := has_room.pop(0):
            written.append(frame[2:].decode())
        return sent

    async def send(frame):
        await may_finish.wait()
        written.append(frame["text"])

    client = Client("en", send_now)
    delivery = asyncio.create_task(client.deliver(send))
    await asyncio.sleep(0)
    for text in "abc":
        client.send_json(text.encode())
        await asyncio.sleep(0)
    assert written == ["a"]
    may_finish.set()
    await asyncio.sleep(0)
    client.send_json(b"d")
    assert written == list("abcd")
    delivery.cancel()
