"""The database, and Redis when there is more than one process."""

from typing import Any

from chaguan.settings.environment import DATA_DIR, env

_OPTIONS: dict[str, dict[str, Any]] = {
    "django.db.backends.sqlite3": {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        # A transaction that starts as a reader fails at once, without waiting, when it comes to write.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    },
    "django.db.backends.postgresql": {"connect_timeout": 3, "tcp_user_timeout": 5000},
}

if env.str("DATABASE_URL", ""):
    _database = env.db_url("DATABASE_URL")
else:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    _database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "chaguan.sqlite3"}
_database["OPTIONS"] = _OPTIONS.get(_database["ENGINE"], {}) | _database.get("OPTIONS", {})
DATABASES = {"default": _database}

REDIS_URL = env.str("REDIS_URL", "")
# The pub/sub layer, unlike channels-redis's default, neither times out when idle nor drops bursts.
_LAYER = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [REDIS_URL]}}
CHANNEL_LAYERS = {"default": _LAYER} if REDIS_URL else {}
