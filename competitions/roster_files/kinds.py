"""What kind of file this is, by its content."""

import re
from typing import Literal

from django.utils.translation import gettext as _

from competitions.roster_files.archives import locked, names_in
from competitions.roster_files.text import Unreadable

_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|\0...ftyp|BM....\0\0\0\0", re.S
)
_OTHER_ARCHIVES = (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ")
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{"\]])')
_MARKUP = re.compile(r"\s*<[!?a-zA-Z]")


class NoTable(Unreadable):
    """A file that is not a table. It is an error alone, but is skipped among other files."""


def kind_of(data: bytes) -> Literal["text", "zip", "zipped workbook", "workbook"]:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _zipped(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if _has_stream(data, "EncryptedPackage"):
            raise locked()
        if _has_stream(data, "WordDocument"):
            raise _document()
        return "workbook"
    if data.startswith(b"%PDF"):
        raise NoTable(_("This is a PDF. Copy the names and paste them, or export the list as CSV."))
    if data.startswith(b"{\\rtf"):
        raise _document()
    if _PICTURE.match(data):
        raise NoTable(_("This is a picture. Type or paste the names, or export the list as CSV."))
    if data.startswith(_OTHER_ARCHIVES):
        raise NoTable(_("Only zip archives can be opened. Unpack this, and choose its files."))
    return "text"


def refuse_markup(text: str) -> None:
    if _JSON.match(text):
        raise NoTable(_("This is JSON, not a table. Export the list as CSV, or paste the names."))
    # Some school systems give a web page or XML the ending .xls.
    if _MARKUP.match(text):
        raise NoTable(
            _(
                "This is a web page or XML, not a table. If a spreadsheet opens it, save it "
                "from there as XLSX or CSV. Otherwise copy the names and paste them."
            )
        )


def _zipped(data: bytes) -> Literal["zip", "zipped workbook"]:
    names = {name.replace("\\", "/") for name in names_in(data)}
    if b"opendocument.text" in data[:100] or b"opendocument.presentation" in data[:100]:
        raise _document()
    if names & {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}:
        return "zipped workbook"
    if names & {"word/document.xml", "ppt/presentation.xml"}:
        raise _document()
    if "Index/Document.iwa" in names:
        raise NoTable(_("This is a Numbers or Pages file. Export it as Excel or CSV."))
    return "zip"


def _has_stream(data: bytes, name: str) -> bool:
    return f"{name}\0".encode("utf-16-le") in data


def _document() -> NoTable:
    return NoTable(
        _("This is a document, such as a Word file. Open it, copy the names, and paste them.")
    )
