"""Packs an upload into a hidden field of the preview page.

A roster file holds more about children than oyclass keeps, so the server never stores it.
"""

import zlib

import msgspec
from django.utils.translation import gettext as _

from competitions.encryption import CannotDecrypt, Cipher
from competitions.roster_files.grid import Grid
from competitions.roster_files.text import Unreadable

_LONGEST = 11 * 1024 * 1024


class Upload(msgspec.Struct, frozen=True):
    """The parsed tables, or the raw files if a person may still choose their encoding."""

    tables: list[Grid] = []
    files: list[tuple[str, bytes]] = []


def pack(upload: Upload) -> str:
    """Encrypted, since a file may hold passwords and the browser keeps the page."""
    packed = _cipher().encrypt(zlib.compress(msgspec.msgpack.encode(upload)))
    if len(packed) > _LONGEST:
        raise Unreadable(
            _("Its preview would be larger than 11 MB. Remove some of the file’s columns.")
        )
    return packed


def unpacked(carried: str) -> Upload:
    try:
        packed = _cipher().decrypt(carried)
    except CannotDecrypt:
        raise Unreadable(_("The file was damaged on its way. Choose it again.")) from None
    return msgspec.msgpack.decode(zlib.decompress(packed), type=Upload)


def _cipher() -> Cipher:
    return Cipher("roster", "upload")
