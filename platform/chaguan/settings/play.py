"""The pace of live tables."""

from chaguan.settings.environment import env

BOT_DELAY = env.float("CHAGUAN_BOT_DELAY", 1.0)
BOT_PROCESSES = env.int("CHAGUAN_BOT_PROCESSES", 1)
# A socket is pinged this often, and dropped if it takes this long again to answer.
SOCKET_PING_SECONDS = env.int("CHAGUAN_PING_SECONDS", 10)
SOCKET_MESSAGE_BYTES = 4096
SOCKETS_PER_PLAYER = 16
