from common.periodic import every
from operations import heartbeats


@every(heartbeats.INTERVAL_SECONDS, queue="scoring")
def scoring_heartbeat() -> None:
    heartbeats.record("scoring")


@every(heartbeats.INTERVAL_SECONDS, queue="bots")
def bots_heartbeat() -> None:
    heartbeats.record("bots")


@every(heartbeats.INTERVAL_SECONDS, queue="search")
def search_heartbeat() -> None:
    heartbeats.record("search")
