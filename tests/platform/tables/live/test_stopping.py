"""The Redis libraries swallow a cancellation that comes at the wrong moment. No moment may hang a stop."""

import asyncio

import pytest

from chaguan.tables.live.hub import Hub

pytestmark = pytest.mark.django_db(transaction=True)

TURNS = 40  # of the event loop: enough to subscribe, or to publish


@pytest.fixture(autouse=True)
def with_redis(settings, redis_server):
    layer = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [redis_server.url]},
    }
    settings.CHANNEL_LAYERS = {"default": layer}


@pytest.mark.parametrize("moment", ["subscribing", "publishing"])
async def test_a_hub_stops_whatever_its_relay_is_doing(moment):
    for turns in range(TURNS):
        hub = Hub()
        if moment == "subscribing":
            hub.services.spawn(hub.services.relay.run())
        else:
            await hub.start()
            await asyncio.sleep(0.02)
            hub.broadcast(["access", 0])
        for _ in range(turns):
            await asyncio.sleep(0)
        stopped, _ = await asyncio.wait([asyncio.create_task(hub.stop())], timeout=20)
        assert stopped, f"hung when stopped after {turns} turns"
        await stopped.pop()
        await hub.services.relay._layer.flush()
