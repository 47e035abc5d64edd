"""The pace of live tables."""

from chaguan.settings.environment import number

BOT_DELAY = number("CHAGUAN_BOT_DELAY", 1.0, least=0)
BOT_PROCESSES = number("CHAGUAN_BOT_PROCESSES", 2, least=1)  # each starts when the others are busy
# A socket is pinged this often, and dropped if it takes this long again to answer.
SOCKET_PING_SECONDS = number("CHAGUAN_PING_SECONDS", 10, least=1)
SOCKET_MESSAGE_BYTES = 4096
SOCKETS_PER_PLAYER = 16
KEEP_LOGS_DAYS = number("CHAGUAN_KEEP_LOGS_DAYS", 30, least=0)  # after a table closes; 0 for good
