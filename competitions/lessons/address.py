"""The addresses at which tablets can reach this server: its number, and its lasting name.

Some tablets cannot find a name, so a lesson uses the number. What is printed or kept uses the name.
"""

from dataclasses import dataclass

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

from competitions.network.interfaces import all_addresses
from competitions.network.state import State, read_state
from competitions.network.trials import TrialCounts, tally

_ONLY_HERE = ("localhost", "127.0.0.1", "0.0.0.0", "[::1]")
_NONE_TRIED = TrialCounts()


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest first. Nothing is sent to find them."""
    return all_addresses()


def tablet_origin(request: HttpRequest) -> str:
    """The address that the teacher is using, unless some tablet could not use it."""
    if settings.TABLET_URL:
        return str(settings.TABLET_URL)
    host = _host_of(request)
    if host in _ONLY_HERE and settings.LISTENS_EVERYWHERE:
        return origin_at(request, next(iter(network_addresses()), host))
    if (state := read_state()) and host in (state.name, *_ONLY_HERE):
        return origin_at(request, next(iter(state.addresses), host))
    return f"{request.scheme}://{request.get_host()}"


@dataclass(frozen=True)
class Addresses:
    number: str
    """The origin that works on every tablet, while this computer keeps its address."""
    name: str = ""
    """The origin with the `.local` name. It is empty unless the name is being announced."""
    state: State | None = None
    tablets: TrialCounts = _NONE_TRIED
    asked_for: str = ""

    @property
    def by_name(self) -> bool:
        """Whether to print the name.

        Not if a tablet failed to find it: reprinting is the lesser harm.
        """
        usual = "number" if self.tablets.missed else "name"
        return bool(self.name) and (self.asked_for or usual) == "name"

    @property
    def is_on_another_port(self) -> bool:
        """Whether the server is on a temporary port, because another program has the usual one."""
        return bool(settings.MISSED_PORT)

    @property
    def lasting(self) -> str:
        return self.name if self.by_name else self.number


def addresses_for(request: HttpRequest) -> Addresses:
    """`?by=name` or `?by=number` overrules what the tablets have shown."""
    number, state = tablet_origin(request), read_state()
    if not (state and state.is_announced):
        return Addresses(number, state=state)
    asked_for = by if (by := request.GET.get("by", "")) in ("name", "number") else ""
    return Addresses(number, origin_at(request, state.name), state, tally(), asked_for)


def same_page_by_number(request: HttpRequest, state: State) -> str:
    """This page's URL at the IP address that the request reached, or "" if that is not ours."""
    reached = request.META.get("SERVER_NAME", "").removeprefix("::ffff:")
    ours = reached in state.addresses and validate_host(reached, settings.ALLOWED_HOSTS)
    return origin_at(request, reached) + request.path if ours else ""


def came_by_name(request: HttpRequest) -> State | None:
    state = read_state()
    return state if state and _host_of(request) == state.name else None


def origin_at(request: HttpRequest, host: str) -> str:
    port = split_domain_port(request.get_host())[1]
    return f"{request.scheme}://{host}:{port}" if port else f"{request.scheme}://{host}"


def _host_of(request: HttpRequest) -> str:
    return split_domain_port(request.get_host())[0]


def qr_code(link: str) -> str:
    """A QR code, as a data URI for an image."""
    # Any of the eight masks is valid, and trying them all takes five times as long.
    return segno.make_qr(link, error="m", mask=2).svg_data_uri(omitsize=True, light="#fff")
