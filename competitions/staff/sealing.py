"""Secrets that the server must read again. Their key is in no backup."""

from base64 import urlsafe_b64encode

from django.utils.crypto import salted_hmac


def _key() -> bytes:
    return urlsafe_b64encode(salted_hmac("sealed", "", algorithm="sha256").digest())


def sealed(secret: str) -> str:
    from cryptography.fernet import Fernet  # Most processes never need it.

    return Fernet(_key()).encrypt(secret.encode()).decode()


def unsealed(text: str) -> str | None:
    """None if another server sealed it."""
    from cryptography.fernet import Fernet, InvalidToken

    try:
        return Fernet(_key()).decrypt(text).decode()
    except InvalidToken:
        return None
