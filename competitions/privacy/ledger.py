"""The erasure ledger: erased children's uids, in a file that a restore does not roll back."""

import re
from collections.abc import Iterable
from pathlib import Path
from uuid import UUID

from django.conf import settings

from competitions.disk import flush_file, flush_folder

_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def ledger_path() -> Path:
    return Path(settings.DATA_DIR) / "erased-pupils.txt"


def ids_in(text: bytes) -> set[UUID]:
    """Finds uids anywhere in the text, to allow for joined ledgers and half-written lines."""
    return set(map(UUID, _ID.findall(text.decode(errors="replace"))))


def erased_ids() -> set[UUID]:
    path = ledger_path()
    return ids_in(path.read_bytes()) if path.exists() else set()


def write_down(ids: Iterable[UUID]) -> None:
    if new := set(ids) - erased_ids():
        ledger_path().touch(mode=0o600)
        with ledger_path().open("a", encoding="ascii") as ledger:
            ledger.write("".join(f"{each}\n" for each in sorted(new)))
            flush_file(ledger)
        flush_folder(ledger_path().parent)
