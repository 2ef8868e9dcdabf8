"""The port that `serve` listens on."""

import errno
import socket

from django.conf import settings
from django.core.management import CommandError

EVERY_ADDRESS = "0.0.0.0"
PORTS_TRIED = 50


def own_address(host: str, port: int) -> str:
    """The server's address, for a browser on this computer."""
    if settings.TABLET_URL and (settings.BEHIND_PROXY or settings.TABLET_URL.startswith("https:")):
        return str(settings.TABLET_URL)
    named = "localhost" if host in (EVERY_ADDRESS, "::") else f"[{host}]" if ":" in host else host
    return f"http://{named}:{port}"


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # A school reconnects all at once. And "::" means every address of either kind.
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    except OSError as error:
        raise CommandError(
            f"cannot listen on {host}:{port} ({error.strerror}); choose another --port or --host"
        ) from error


def first_free(host: str, first: int) -> int:
    """The first free port from `first`. If there is none, `first`, so that `listen` reports why."""
    ports = range(first, min(first + PORTS_TRIED, 65536))
    return next((port for port in ports if _is_free(host, port)), first)


def _is_free(host: str, port: int) -> bool:
    # macOS and Windows let us have every address while another program keeps `localhost`.
    for each in (host, "127.0.0.1", "::1") if host == EVERY_ADDRESS else (host,):
        try:
            listen(each, port).close()
        except CommandError as error:
            # A computer may have no IPv6.
            if each != "::1" or getattr(error.__cause__, "errno", 0) == errno.EADDRINUSE:
                return False
    return True
