"""Opening zips, in memory and within the budget. XLSX and ODS workbooks are zips too."""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.utils.translation import gettext as _

from competitions.roster_files.budget import Budget, too_many_tables
from competitions.roster_files.text import Unreadable

_MOST_WORKBOOK_PARTS = 5_000
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    NotImplementedError,
    OverflowError,
    ValueError,
)


def is_litter(path: str) -> bool:
    """Whether this is a hidden or temporary file left by an operating system or office program."""
    parts = [part for part in path.casefold().split("/") if part not in ("", ".", "..")]
    return any(
        part.startswith((".", "~$")) or part in ("__macosx", "thumbs.db", "desktop.ini")
        for part in parts
    )


def names_in(data: bytes) -> list[str]:
    with _opened(data) as archive:
        return archive.namelist()


def members(data: bytes, budget: Budget) -> list[tuple[str, bytes]]:
    with _opened(data) as archive:
        named = [(_name(entry), entry) for entry in archive.infolist()]
        wanted = [each for each in named if not (each[0].endswith("/") or is_litter(each[0]))]
        budget.spend(files=len(wanted))
        wanted.sort(key=lambda each: each[0])
        return [(name, _content(archive, entry, budget)) for name, entry in wanted]


def repacked(workbook: bytes, budget: Budget) -> bytes:
    """Repacks a workbook uncompressed, so that its reader cannot be handed a zip bomb."""
    packed = io.BytesIO()
    with _opened(workbook) as archive, zipfile.ZipFile(packed, "w") as plain:
        entries = {name: entry for entry in archive.infolist() if (name := _name(entry))}
        if len(entries) > _MOST_WORKBOOK_PARTS:
            raise too_many_tables()
        for name, entry in entries.items():
            content = _content(archive, entry, budget)
            if name == "META-INF/manifest.xml" and b"encryption-data" in content:
                raise locked()
            plain.writestr(name, content)
    return packed.getvalue()


def locked() -> Unreadable:
    return Unreadable(_("This is protected by a password. Open it, and save a copy without one."))


@contextmanager
def _opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except _DAMAGE:
        raise Unreadable(_("This file is damaged or cut short. Save or export it again.")) from None


def _name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename.replace("\\", "/")
    # A Mac writes names in UTF-8 without saying so.
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name


def _content(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, budget: Budget) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise locked()
    # With other compression methods, zipfile cannot limit how much a zip bomb expands.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable(_("This zip is packed in an unusual way. Unzip it, and choose its files."))
    with archive.open(entry) as member:
        content = member.read(budget.size + 1)
    budget.spend(size=len(content))
    return content
