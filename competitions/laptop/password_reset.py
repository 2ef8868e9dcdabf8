"""For an administrator who has forgotten her password, and has no mail and no terminal.

Reaching the server by loopback is not enough, since every account on the computer can. So she asks
on a page, and then starts oyclass again. Only an account that can read the data folder gets the
link, and that account could run `changepassword` anyway.
"""

import secrets

from django.core import signing
from django.urls import reverse

from competitions.laptop.message_files import LOCKED_OUT

LINK_SECONDS = 600
_SIGNER = "locked-out"


def ask() -> None:
    LOCKED_OUT.write(signing.dumps(secrets.token_hex(16), salt=_SIGNER))


def _waiting() -> str | None:
    token = LOCKED_OUT.read() or ""
    try:
        signing.loads(token, salt=_SIGNER, max_age=LINK_SECONDS)
    except signing.BadSignature:
        return None
    return token


def path_asked_for() -> str | None:
    return reverse("way-in", args=[token]) if (token := _waiting()) else None


def opens(token: str) -> bool:
    waiting = _waiting()
    return waiting is not None and secrets.compare_digest(waiting.encode(), token.encode())
