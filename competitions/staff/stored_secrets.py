"""Secrets that the server must read again. Their key is in no backup."""

from competitions.encryption import CannotDecrypt, Cipher

_PURPOSE = "sealed"


def sealed(secret: str) -> str:
    return Cipher(_PURPOSE).encrypt(secret.encode())


def unsealed(text: str) -> str | None:
    """None if another server sealed it."""
    try:
        return Cipher(_PURPOSE).decrypt(text).decode()
    except CannotDecrypt:
        return None
