"""Guards requests to a provider against server-side request forgery.

A school's administrator or its provider chooses the addresses, and neither may use the server to
reach its private network. So requests must be HTTPS, to public addresses or to a host in
`OYCLASS_PRIVATE_PROVIDERS`. Redirects are refused, and replies are limited in size.
"""

import socket
import sys
from contextlib import suppress
from ipaddress import IPv6Address, ip_address
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from requests.utils import select_proxy

from competitions.staff.providers.messages import Failure

LARGEST_REPLY_BYTES = 1024 * 1024


def is_public(address: str) -> bool:
    found = ip_address(address)
    if isinstance(found, IPv6Address) and (found.ipv4_mapped or found.packed[:4] == b"\0d\xff\x9b"):
        # An IPv4 address in disguise: mapped, or behind NAT64's prefix 64:ff9b::.
        found = ip_address(found.packed[-4:])
    return found.is_global and not found.is_multicast


class Guard(HTTPAdapter):
    """Checks every connection that this process makes, by an audit hook that cannot be removed."""

    def __init__(self, private_hosts: list[str], wait_seconds: float) -> None:
        super().__init__()
        self._private_hosts, self._wait_seconds = private_hosts, wait_seconds
        self._may_be_private = False
        sys.addaudithook(self._check_connection)

    def session(self) -> requests.Session:
        session = requests.Session()
        session.mount("https://", self)
        session.mount("http://", self)
        # Otherwise requests would send any password that .netrc has for the host.
        session.auth = lambda request: request
        return session

    def _check_connection(self, event: str, details: tuple[Any, ...]) -> None:
        # Checked as it connects, since a name may resolve differently each time it is asked.
        if event == "socket.connect" and not (self._may_be_private or is_public(details[1][0])):
            raise Failure("private")

    def send(self, request: requests.PreparedRequest, *args: Any, **options: Any) -> Any:
        url = urlsplit(request.url or "")
        if url.scheme != "https":
            raise Failure("no-provider", "an address is not HTTPS")
        listed = url.hostname in self._private_hosts
        proxied = bool(select_proxy(url.geturl(), options.get("proxies")))
        if proxied and not listed:
            # The proxy makes the connection, so check the name here. Public names may resolve only
            # at the proxy, so a failed look-up is allowed.
            with suppress(socket.gaierror):
                found = socket.getaddrinfo(url.hostname, None)
                if not all(is_public(str(each[4][0])) for each in found):
                    raise Failure("private")
        self._may_be_private = listed or proxied
        options["timeout"] = self._wait_seconds
        response = super().send(request, *args, **options)
        if response.is_redirect:
            raise Failure("no-provider", "it redirects")
        if response.status_code >= 500:
            raise Failure("unreachable", f"status {response.status_code}")
        body = b""
        for piece in response.iter_content(65536):
            if len(body := body + piece) > LARGEST_REPLY_BYTES:
                raise Failure("bad-answer", "over 1 MB")
        response._content = body
        return response
