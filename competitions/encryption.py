"""Encryption with keys derived from the server's secret key, which is in no backup."""

from base64 import urlsafe_b64encode
from hashlib import sha256

from django.utils.crypto import salted_hmac


class CannotDecrypt(Exception):
    """The text is damaged, or was encrypted with another key."""


class Cipher:
    """Fernet, with its own key for each purpose and detail. Stored data depends on both.

    `cryptography` is imported on first use, since most processes never need it.
    """

    def __init__(self, purpose: str, detail: str | bytes = "") -> None:
        self._key = salted_hmac(purpose, detail, algorithm="sha256").digest()

    @property
    def fingerprint(self) -> str:
        """Identifies the key without revealing it."""
        return sha256(self._key).hexdigest()

    def encrypt(self, data: bytes) -> str:
        from cryptography.fernet import Fernet

        return Fernet(urlsafe_b64encode(self._key)).encrypt(data).decode()

    def decrypt(self, text: str) -> bytes:
        from cryptography.fernet import Fernet, InvalidToken

        try:
            return Fernet(urlsafe_b64encode(self._key)).decrypt(text.encode())
        except InvalidToken:
            raise CannotDecrypt from None
