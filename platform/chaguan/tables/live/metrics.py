from prometheus_client import Counter, Gauge, Histogram

SOCKETS = Gauge("chaguan_sockets", "Open table sockets")
TABLES = Gauge("chaguan_tables", "Tables held in this process")
EVENTS = Counter("chaguan_events", "Moves and other events that were committed")
FAILED_WRITES = Counter("chaguan_failed_writes", "Changes that the database did not take")
VOIDED_HANDS = Counter("chaguan_voided_hands", "Hands voided because an engine or bot failed")
COMMIT_SECONDS = Histogram("chaguan_commit_seconds", "How long one group commit took")
