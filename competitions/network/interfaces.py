"""This computer's own addresses. Nothing is sent to find them."""

import socket
from collections.abc import Iterator
from ipaddress import ip_address

import ifaddr

MULTICAST_DNS = ("224.0.0.251", 5353)
_VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vmware", "virtual", "podman", "lxdbr"),
    *("tun", "tap", "vpn", "wg", "wireguard", "tailscale", "zerotier", "ppp", "ipsec", "bridge1"),
)


def all_addresses() -> list[str]:
    """The IPv4 addresses, with the one that a tablet is likeliest to reach first."""
    return [ip for *_, ip in sorted(_ranked())]


def usable_addresses() -> list[str]:
    """The same, without those of virtual machines, VPNs, and adapters that are switched off."""
    return [ip for unusable, _public, ip in sorted(_ranked()) if not unusable]


def _ranked() -> Iterator[tuple[bool, bool, str]]:
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
        for each in adapter.ips:
            if isinstance(each.ip, str):
                address = ip_address(each.ip)
                if not (address.is_loopback or address.is_link_local):
                    has_no_neighbours = each.network_prefix == address.max_prefixlen
                    unusable = virtual or has_no_neighbours or not _is_up(each.ip)
                    yield unusable, not address.is_private, each.ip


def _is_up(address: str) -> bool:
    """Connecting a UDP socket only looks for a route."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(address))
            probe.connect(MULTICAST_DNS)
    except OSError:
        return False
    return True
