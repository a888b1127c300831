"""What this process counts, for Prometheus. On the path of a move, count once for each batch."""

from prometheus_client import Counter, Gauge, Histogram

MOVES = Counter("manx_moves", "Events stored after a game's start: moves and timeouts")
CONFLICTS = Counter("manx_move_conflicts", "Events that another writer was ahead of")
COMMIT_SECONDS = Histogram(
    "manx_commit_seconds",
    "Time to commit a batch of events",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
COMMIT_FAILURES = Counter("manx_commit_failures", "Batches answered with `unavailable`")
SOCKETS = Gauge("manx_sockets", "Open sockets")
SOCKET_DROPS = Counter("manx_socket_drops", "Sockets that the server closed", ["reason"])
NOTICE_DROPS = Counter("manx_notice_drops", "Notices that did not reach Redis")
TURNED_AWAY = Counter("manx_turned_away", "Requests refused for want of room or time", ["code"])
