"""What passes between the server and the process that talks to a provider."""

from typing import Any, Literal

import msgspec

Fault = Literal[
    "unreachable",
    "slow",
    "busy",
    "private",
    "certificate",
    "no-provider",
    "no-secret",
    "credentials",
    "cancelled",
    "refused",
    "stale",
    "bad-answer",
]


class Question(msgspec.Struct):
    issuer: str
    client_id: str
    secret: str
    redirect_address: str
    prompt: str
    private_hosts: list[str]
    wait_seconds: float
    """For each request to the provider."""
    session: dict[str, Any]
    """allauth's session data, with the state of each sign-in that this browser has started."""
    returned: dict[str, str] | None
    """The query that the browser came back with. None starts a sign-in."""


class ProviderReply(msgspec.Struct):
    session: dict[str, Any] = {}
    location: str = ""
    claims: dict[str, Any] = {}
    fault: Fault | None = None
    detail: str = ""
    """For the log. It never holds a secret or a token."""


class Failure(Exception):
    def __init__(self, fault: Fault, detail: str = "") -> None:
        super().__init__(fault)
        self.fault, self.detail = fault, detail
