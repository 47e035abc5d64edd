"""Tables as they live in a server process: their sockets, timers and writer."""

from chaguan.tables.live.consumer import TableConsumer
from chaguan.tables.live.hub import start, stop

websocket_application = TableConsumer.as_asgi()

__all__ = ["start", "stop", "websocket_application"]
