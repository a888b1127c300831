"""The server's listening socket, and the addresses at which people find it."""

import os
import socket
import sys
from ipaddress import IPv4Network, ip_address, ip_network

import psutil
from django.core.management import CommandError

BACKLOG = 8192
_MAX_OPEN_FILES = 1_048_576 if sys.platform == "linux" else 10_240


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError("The port must be from 0 to 65535.")
    try:
        listener = socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            dualstack_ipv6=host == "::",
            backlog=BACKLOG,
        )
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such host"
        raise CommandError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose with --host and --port."
        ) from error
    if sys.platform == "linux":
        # Closing a connection waits to send what is left: for ever, if the peer stopped reading.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 30_000)
    return listener


def in_both_forms(networks: list[str]) -> list[str]:
    """A socket on `::` sees an IPv4 peer as `::ffff:127.0.0.1`."""
    return networks + [
        f"::ffff:{each.network_address}/{96 + each.prefixlen}"
        for each in map(ip_network, networks)
        if isinstance(each, IPv4Network)
    ]


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _MAX_OPEN_FILES)), hard))


def urls(listener: socket.socket) -> list[str]:
    """The address for this machine, then any for others on its networks."""
    host, port = listener.getsockname()[:2]
    hosts = [f"[{host}]" if ":" in host else host]
    if ip_address(host).is_unspecified:
        running = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
        hosts = ["127.0.0.1"] + [
            each.address
            for name, addresses in psutil.net_if_addrs().items()
            for each in addresses
            if name in running
            and each.family == socket.AF_INET
            and not ip_address(each.address).is_loopback
        ]
    return [f"http://{each}:{port}/" for each in hosts]
