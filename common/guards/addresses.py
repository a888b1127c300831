"""Where a caller is, for limits.

No header is read here. The server puts a forwarded address in the peer's place, and only when the
peer is a configured proxy.
"""

from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import NamedTuple

from django.http import HttpRequest


class Asker(NamedTuple):
    address: str
    player: int | None


def asker_of(request: HttpRequest) -> Asker:
    return Asker(address_of(request), request.user.pk)


def address_of(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


@lru_cache(4096)
def network_of(host: str) -> str:
    """An IPv6 caller can pick any address in its /64, so that counts as one."""
    try:
        address = ip_address(host)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
