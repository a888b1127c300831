"""Who may open one more socket. Enter each for the socket's lifetime; they raise `RateLimited`."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any

from common.addresses import network_of
from common.limits import RateLimit
from common.occupancy import Occupancy

MAX_PER_ADDRESS = 1000
MAX_PER_ACCOUNT = 50
OPENINGS = RateLimit(
    "50 new sockets a second from one address, in bursts of 2,000", per_second=50, burst=2000
)

_open = Occupancy("sockets")


def from_address(scope: Mapping[str, Any]) -> AbstractContextManager[None]:
    host, _ = scope.get("client") or ("", 0)
    address = network_of(host)
    OPENINGS.spend(address)
    refusal = f"One address may have {MAX_PER_ADDRESS:,} sockets open. Close one first."
    return _open.held(address, limit=MAX_PER_ADDRESS, refusal=refusal)


def of_account(user_id: int) -> AbstractContextManager[None]:
    refusal = f"One account may have {MAX_PER_ACCOUNT} sockets open. One carries many games."
    return _open.held(str(user_id), limit=MAX_PER_ACCOUNT, refusal=refusal)
