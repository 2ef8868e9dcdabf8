"""Real multicast DNS, on loopback alone. The tablet's side is written out from RFC 1035."""

import socket
import struct
from itertools import count
from types import SimpleNamespace

import pytest

from competitions.network import announcer, interfaces, responder
from competitions.network.announcer import PROBE_SECONDS, Announcer
from competitions.network.naming import change_name, prepare_name
from competitions.network.state import read_state
from tests.support.server import eventually

GROUP = ("224.0.0.251", 5353)
NUMBERS = count(1)
"""Each DNS query gets a new id, since an exact repeat is ignored."""


def name_at(packet, at):
    """Returns the DNS name at this offset, and the offset just after it."""
    if packet[at] >= 0xC0:
        return name_at(packet, int.from_bytes(packet[at : at + 2]) & 0x3FFF)[0], at + 2
    if packet[at] == 0:
        return "", at + 1
    rest, end = name_at(packet, at + 1 + packet[at])
    return f"{packet[at + 1 : at + 1 + packet[at]].decode()}.{rest}", end


def addresses_in(packet, name):
    """The packet's A records for this name, as (address, TTL)."""
    questions, *records = struct.unpack_from("!4H", packet, 4)
    at, found = 12, set()
    for _ in range(questions):
        at = name_at(packet, at)[1] + 4
    for _ in range(sum(records)):
        owner, at = name_at(packet, at)
        kind, _class, ttl, length = struct.unpack_from("!HHIH", packet, at)
        at += 10 + length
        if (owner, kind) == (f"{name}.", 1):
            found.add((socket.inet_ntoa(packet[at - 4 : at]), ttl))
    return found


def loopback_socket():
    made = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    made.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton("127.0.0.1"))
    made.settimeout(20)
    return made


def resolve(name):
    labels = b"".join(bytes([len(each)]) + each.encode() for each in name.split("."))
    with loopback_socket() as tablet:
        tablet.sendto(
            struct.pack("!6H", next(NUMBERS), 0, 1, 0, 0, 0) + labels + b"\0\0\1\0\1", GROUP
        )
        return {address for address, _ttl in addresses_in(tablet.recv(9000), name)}


@pytest.fixture
def laptop(db, monkeypatch):
    """Returns a function that starts an announcer, as `serve` does. `look(address)` makes it notice
    a new address.
    """
    monkeypatch.setattr(announcer, "PROBE_SECONDS", 0.01)
    monkeypatch.setattr(announcer, "RETRY_SECONDS", (0, 0))
    monkeypatch.setattr(announcer, "ASK_SECONDS", 0)
    # The test's transaction needs its connection.
    monkeypatch.setattr(announcer.connection, "close_if_unusable_or_obsolete", lambda: None)
    started = []

    def start():
        one = Announcer(prepare_name("0.0.0.0", 8000))
        started.append(one)

        def look(*addresses, slept=False):
            monkeypatch.setattr(announcer, "usable_addresses", lambda: addresses)
            one.look(slept)
            return one._state

        return SimpleNamespace(look=look, stop=one.withdraw)

    yield start
    for each in started:
        each.withdraw()


def test_the_name_follows_the_address_a_lost_network_a_sleep_and_a_new_name(laptop, caplog):
    ours = laptop()
    name = ours.look("127.0.0.2").name
    assert read_state().status == "announced"
    assert resolve(name) == {"127.0.0.2"}
    ours.look("127.0.0.3")
    assert resolve(name) == {"127.0.0.3"}
    assert ours.look().status == "no-network"
    assert f"{name} is not announced" in caplog.text
    ours.look("127.0.0.4")
    ours.look("127.0.0.4", slept=True)
    assert resolve(name) == {"127.0.0.4"}
    change_name(label := "new-" + name.removesuffix(".local"), is_on=True)
    ours.look("127.0.0.4")
    assert resolve(f"{label}.local") == {"127.0.0.4"}
    change_name(label, is_on=False)
    assert ours.look("127.0.0.4").status == "off"


def test_it_says_goodbye(laptop):
    ours = laptop()
    name = ours.look("127.0.0.2").name
    with loopback_socket() as tablet:
        tablet.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        tablet.bind(GROUP)
        membership = socket.inet_aton(GROUP[0]) + socket.inet_aton("127.0.0.1")
        tablet.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
        ours.stop()
        eventually(lambda: ("127.0.0.2", 0) in addresses_in(tablet.recv(9000), name))


def test_of_two_laptops_with_one_name_only_one_answers_until_it_stops(laptop, monkeypatch, caplog):
    old, new = laptop(), laptop()
    name = old.look("127.0.0.2").name
    monkeypatch.setattr(announcer, "PROBE_SECONDS", PROBE_SECONDS)
    eventually(lambda: new.look("127.0.0.3").status == "clash")
    assert read_state().rival == "127.0.0.2"
    assert "127.0.0.2 has that name" in caplog.text
    assert resolve(name) == {"127.0.0.2"}
    old.stop()
    eventually(lambda: new.look("127.0.0.3").status == "announced")
    assert resolve(name) == {"127.0.0.3"}


def test_a_port_in_use_is_logged_once_and_tried_again(laptop, monkeypatch, caplog):
    def refuse(**_options):
        raise OSError(98, "Address already in use")

    ours = laptop()
    with monkeypatch.context() as patch:
        patch.setattr(responder, "Zeroconf", refuse)
        assert [ours.look("127.0.0.2").status for _ in range(2)] == ["failed", "failed"]
    assert caplog.text.count("Address already in use") == 1
    assert resolve(ours.look("127.0.0.2").name) == {"127.0.0.2"}


def test_only_addresses_that_tablets_can_use_are_announced(monkeypatch):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, network_prefix=prefix)])
        for name, ip, prefix in [
            ("lo", "127.0.0.1", 8),
            ("docker0", "172.17.0.1", 16),
            ("TAP-Windows Adapter V9", "10.8.0.6", 24),
            ("corp0", "10.1.1.1", 32),
            ("en1", "169.254.3.4", 16),
            ("unplugged", "10.0.0.9", 24),
            ("en0", ("fe80::1", 0, 4), 64),
            ("Intel(R) Wi-Fi 6 AX201", "192.168.1.20", 24),
        ]
    ]
    monkeypatch.setattr(interfaces.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(interfaces, "_is_up", lambda address: address != "10.0.0.9")
    assert interfaces.usable_addresses() == ["192.168.1.20"]
    assert interfaces.all_addresses()[0] == "192.168.1.20"
