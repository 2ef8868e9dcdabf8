"""Encrypts secrets that the server must read back, with a key that no backup holds."""

from competitions.encryption import CannotDecrypt, Cipher

_PURPOSE = "sealed"


def sealed(secret: str) -> str:
    return Cipher(_PURPOSE).encrypt(secret.encode())


def unsealed(text: str) -> str | None:
    """The secret, or None if it was encrypted with another server's key."""
    try:
        return Cipher(_PURPOSE).decrypt(text).decode()
    except CannotDecrypt:
        return None
