"""From pasted text, files, zips and folders to tables.

Subfolders are searched. Among several files, hidden ones, readmes, pictures and documents are
passed over. A zip inside a zip is refused, unless it is a workbook.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from django.utils.translation import gettext as _
from msgspec import structs

from competitions.roster_files import archives, workbooks
from competitions.roster_files.budget import Budget
from competitions.roster_files.cells import from_sheet, from_text
from competitions.roster_files.ctf import from_ctf, is_ctf
from competitions.roster_files.grid import Grid
from competitions.roster_files.kinds import NoTable, kind_of, refuse_markup
from competitions.roster_files.limits import LARGEST_UPLOAD_BYTES
from competitions.roster_files.text import (
    Unreadable,
    WrongEncoding,
    decode,
    is_unicode,
    most_cells,
    tidy,
)

__all__ = ["LARGEST_UPLOAD_BYTES", "Grid", "from_path", "pasted", "unpack"]

Files = Sequence[tuple[str, bytes]]

_MEANT_AS_TABLE = re.compile(r"\.(csv|tsv|xls[xmb]?|ods|numbers)$", re.IGNORECASE)
_MEANT_AS_TEXT = re.compile(r"\.(csv|tsv|tab|txt|xml)$", re.IGNORECASE)


def pasted(text: str) -> list[Grid]:
    data = text.encode(errors="replace")
    _check_size(len(data))
    return [_text_table("", data.decode(), Budget())]


def unpack(files: Files, encoding: str = "") -> list[Grid]:
    """Among several files, `encoding` is for those that are not Unicode."""
    _check_size(sum(len(data) for _name, data in files))
    return _tables(files, encoding)


def from_path(path: Path, encoding: str = "") -> list[Grid]:
    if not path.is_dir():
        return unpack([(path.name, _start_of(path, LARGEST_UPLOAD_BYTES))], encoding)
    files, budget = [], Budget()
    for each in path.rglob("*"):
        name = each.relative_to(path).as_posix()
        if each.is_file() and not archives.is_litter(name):
            files.append((name, data := _start_of(each, budget.size)))
            budget.spend(files=1, size=len(data))
    return _tables(sorted(files), encoding)


def _start_of(path: Path, most: int) -> bytes:
    with path.open("rb") as file:
        return file.read(most + 1)


def _check_size(size: int) -> None:
    if size > LARGEST_UPLOAD_BYTES:
        raise Unreadable(_("This is larger than 8 MB. Zip it, or remove some columns."))


def _tables(files: Files, encoding: str) -> list[Grid]:
    budget = Budget()
    files = _unzipped(files, budget)
    several = len(files) > 1
    found: dict[int, list[Grid]] = {}
    books: dict[int, bytes] = {}
    for place, (path, data) in enumerate(files):
        with _blaming(path, several):
            try:
                chosen = "" if encoding and several and is_unicode(data) else encoding
                content = _content(path, data, budget, chosen)
            except (NoTable, WrongEncoding) as error:
                # Skipping a broken enrolments file would silently empty every class, so raise
                # instead.
                meant = _MEANT_AS_TABLE if isinstance(error, NoTable) else _MEANT_AS_TEXT
                if not several or meant.search(path):
                    raise
                content = Grid(_parts(path)[1], [])
        if isinstance(content, Grid):
            found[place] = [content]
        else:
            books[place] = content
    opened = workbooks.opened(list(books.values()), budget)
    for place in books:
        folder, name = _parts(files[place][0])
        with _blaming(name, several):
            found[place] = [from_sheet(each, name, folder) for each in next(opened) if each.rows]
    return [table for place in sorted(found) for table in found[place]]


def _unzipped(files: Files, budget: Budget) -> Files:
    if len(files) > 1:
        files = [(name, data) for name, data in files if not archives.is_litter(name)]
    loose: list[tuple[str, bytes]] = []
    for name, data in files:
        with _blaming(name, len(files) > 1):
            if _is_zip(data):
                inside = archives.members(data, budget)
                loose += [(f"{name}/{path}", content) for path, content in inside]
            else:
                budget.spend(files=1, size=len(data))
                loose.append((name, data))
    return loose


def _is_zip(data: bytes) -> bool:
    try:
        return kind_of(data) == "zip"
    except NoTable:
        return False


def _content(path: str, data: bytes, budget: Budget, encoding: str) -> Grid | bytes:
    """A table, or a workbook that is ready to be opened."""
    match kind_of(data):
        case "zip":
            raise Unreadable(_("This is a zip inside a zip. Unzip the outer one first."))
        case "zipped workbook":
            budget.spend(size=-len(data))
            return archives.repacked(data, budget)
        case "workbook":
            return data
    not_text = _("This is not a table. Save it as CSV, or paste the names.")
    try:
        text, assumed = decode(data, not_text, encoding)
        text = tidy(text)
    except WrongEncoding:
        raise
    except Unreadable as error:
        raise NoTable(str(error)) from None
    return structs.replace(_text_table(path, text, budget), assumed=assumed)


def _text_table(path: str, text: str, budget: Budget) -> Grid:
    text = text if path else tidy(text)
    folder, name = _parts(path)
    if is_ctf(text):
        return from_ctf(text, name, folder)
    refuse_markup(text)
    budget.spend(cells=most_cells(text))
    return from_text(text, name, folder)


def _parts(path: str) -> tuple[str, str]:
    """The path's folder and file name, cleaned up for display."""
    path = unicodedata.normalize("NFC", path.encode(errors="replace").decode())
    folder, _slash, name = re.sub(r"[\x00-\x1f]", "", path).rpartition("/")
    return folder[-255:], name[:255]


@contextmanager
def _blaming(path: str, several: bool) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        if not several:
            raise
        kind = WrongEncoding if isinstance(error, WrongEncoding) else Unreadable
        raise kind(f"{_parts(path)[1]}: {error}") from None
