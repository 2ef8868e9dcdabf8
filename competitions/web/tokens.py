"""Secrets that travel in links and cookies."""

import secrets
from hashlib import sha256


def new_token() -> str:
    """128 bits: too many to guess, so a link that holds one needs no throttle."""
    return secrets.token_urlsafe(16)


def hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
