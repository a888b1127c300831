"""How many sockets a caller may hold, and how fast they may be used."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any

from common.errors import RateLimited
from common.guards.addresses import Asker, network_of
from common.guards.occupancy import Occupancy
from common.guards.rates import RateLimit

MAX_PER_ADDRESS = 1000
MAX_PER_ACCOUNT = 50
OPENINGS = RateLimit(
    "50 new sockets a second from one address, in bursts of 2,000", per_second=50, burst=2000
)
REFUSALS = RateLimit("100 refusals a second", per_second=100, burst=5000, shared=False)
WATCHING = RateLimit(
    "20 watches a second on a socket, in bursts of 256", per_second=20, burst=256, shared=False
)
REPLAYS = RateLimit("15 seconds of replaying a minute for one caller", per_second=0.25, burst=15)
REPLAYS_AT_ADDRESS = RateLimit(
    "30 seconds of replaying a minute for one address", per_second=0.5, burst=30
)
_FREE_REPLAY_SECONDS = 0.005

_open = Occupancy("sockets")


def admit_replay(asker: Asker, seconds: float) -> None:
    """Charge it beforehand, or raise `RateLimited`. Catching up after a break is free."""
    if seconds > _FREE_REPLAY_SECONDS:
        budgets = (REPLAYS, asker.player or asker.address), (REPLAYS_AT_ADDRESS, asker.address)
        for budget, key in budgets:
            budget.check(key)
        for budget, key in budgets:
            budget.charge(key, seconds)


def from_address(scope: Mapping[str, Any]) -> AbstractContextManager[None]:
    """Enter this and `of_account` for the socket's lifetime. Both raise `RateLimited`."""
    address = address_in(scope)
    OPENINGS.spend(address)
    refusal = f"One address may have {MAX_PER_ADDRESS:,} sockets open. Close one first."
    return _open.held(address, limit=MAX_PER_ADDRESS, refusal=refusal)


def of_account(user_id: int) -> AbstractContextManager[None]:
    refusal = f"One account may have {MAX_PER_ACCOUNT} sockets open. One carries many games."
    return _open.held(str(user_id), limit=MAX_PER_ACCOUNT, refusal=refusal)


def pause_after_refusal(scope: Mapping[str, Any]) -> int:
    """Seconds to leave the socket unread. Answering a flood, even with errors, takes a core."""
    try:
        REFUSALS.spend(address_in(scope))
    except RateLimited:
        return 1
    return 0


def address_in(scope: Mapping[str, Any]) -> str:
    host, _ = scope.get("client") or ("", 0)
    return network_of(host)
