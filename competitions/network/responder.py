"""Multicast DNS for one name on one set of addresses. Only the announcing process imports it."""

import socket
from collections.abc import Sequence

from zeroconf import (  # type: ignore[attr-defined]  # they are left out of its __all__
    DNSAddress,
    DNSOutgoing,
    DNSQuestion,
    IPVersion,
    ServiceInfo,
    Zeroconf,
)
from zeroconf import current_time_millis as now_ms

_QUERY, _TYPE_A, _CLASS_IN = 0, 1, 1
_SERVICE = "_http._tcp.local."


class Responder:
    """It listens from the start, and answers only after `announce`."""

    def __init__(self, label: str, addresses: Sequence[str], port: int) -> None:
        self._host = f"{label}.local."
        # The library answers for a host only as the server of some service.
        self._service = ServiceInfo(
            _SERVICE,
            f"{label}.{_SERVICE}",
            port=port,
            properties={"path": "/join/"},
            server=self._host,
            parsed_addresses=list(addresses),
        )
        self._zeroconf = Zeroconf(interfaces=list(addresses), ip_version=IPVersion.V4Only)

    def ask(self) -> None:
        """Sends a query for the name. Once it is announced, our own responder answers too."""
        query = DNSOutgoing(_QUERY)
        query.add_question(DNSQuestion(self._host, _TYPE_A, _CLASS_IN))
        self._zeroconf.send(query)

    def heard(self) -> set[str]:
        """The addresses that have been given for the name, ours among them."""
        records = self._zeroconf.cache.get_all_by_details(self._host, _TYPE_A, _CLASS_IN)
        return {
            socket.inet_ntoa(each.address)
            for each in records
            if isinstance(each, DNSAddress) and not each.is_expired(now_ms())
        }

    def announce(self) -> None:
        # The library would look for a clash of services only, and never of hosts. `ask` does that.
        self._zeroconf.register_service(self._service, cooperating_responders=True)

    def close(self) -> None:
        """Sends a goodbye packet first, so that tablets forget the address at once."""
        self._zeroconf.close()
