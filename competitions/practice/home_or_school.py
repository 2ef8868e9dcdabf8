"""Whether children may practise at home, and whether a request comes from inside the school."""

from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest

from competitions.roster.models import School
from competitions.throttle import address_of

_LOCAL = "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 169.254.0.0/16 127.0.0.0/8 ::1 fc00::/7 fe80::/10"
"""Private, link-local and loopback ranges, which always count as the school's own network."""


def serves_https() -> bool:
    return str(settings.TABLET_URL).startswith("https://")


def home_is_on(school: School) -> bool:
    return school.home_practice and serves_https()


def is_at_school(request: HttpRequest, school: School) -> bool:
    """Like `is_surely_at_school`, but always true if the school has listed no addresses."""
    return not school.networks or is_surely_at_school(request, school)


def is_surely_at_school(request: HttpRequest, school: School) -> bool:
    """On the server's own network, or at an address that the school has listed."""
    try:
        address = ip_address(address_of(request))
    except ValueError:
        return False
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return any(address in ip_network(each) for each in f"{_LOCAL} {school.networks}".split())
