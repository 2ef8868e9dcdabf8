"""From a file's bytes to rows of cells, however it was saved.

Cells may be separated by commas, semicolons, tabs or bars. A file that is not UTF-8 or UTF-16 is
read as Windows-1252, with a note that says so, unless a person chooses another encoding.
"""

import codecs
import csv
import io
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from competitions.roster_files.limits import MOST_COLUMNS, MOST_ROWS

ENCODINGS = {
    "cp1252": gettext_lazy("Western European (Windows-1252)"),
    "mac-roman": gettext_lazy("Western European, from a Mac (Mac Roman)"),
    "cp850": gettext_lazy("Western European, from MS-DOS (code page 850)"),
    "cp1250": gettext_lazy("Central European (Windows-1250)"),
    "iso8859-2": gettext_lazy("Central European (ISO 8859-2)"),
    "cp1257": gettext_lazy("Baltic (Windows-1257)"),
    "cp1254": gettext_lazy("Turkish (Windows-1254)"),
    "cp1253": gettext_lazy("Greek (Windows-1253)"),
    "cp1251": gettext_lazy("Cyrillic (Windows-1251)"),
    "cp1255": gettext_lazy("Hebrew (Windows-1255)"),
    "cp1256": gettext_lazy("Arabic (Windows-1256)"),
    "cp1258": gettext_lazy("Vietnamese (Windows-1258)"),
    "cp874": gettext_lazy("Thai (Windows-874)"),
    "gb18030": gettext_lazy("Simplified Chinese (GB 18030)"),
    "cp950": gettext_lazy("Traditional Chinese (Big5)"),
    "cp932": gettext_lazy("Japanese (Shift JIS)"),
    "cp949": gettext_lazy("Korean (Windows-949)"),
}
"""The encodings that the preview offers for a non-Unicode file, by Python's codec names."""
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# With more candidates, chardet misreads short Western lists, which are the commonest.
_EXPECTED = (*_UNICODE, "cp1252")
_OTHER_FORMATS = (
    b"PK\x03\x04",
    b"\xd0\xcf\x11\xe0",
    b"%PDF",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"{\\rtf",
)
_DELIMITERS = "\t;,|"
# Zero-width joiners are left alone: Persian and Indic names are spelled with them.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\x1a]")

Rows = list[tuple[int, list[str]]]
"""Each row that holds anything, with the number of the line where it starts."""


class Unreadable(Exception):
    """The message names the cause, and says what to do."""


class WrongEncoding(Unreadable):
    """Choosing another encoding may make it readable."""


class Decoded(NamedTuple):
    text: str
    assumed: str
    """The encoding that was assumed, if the file is not Unicode and none was chosen."""


def decode(data: bytes, if_not_text: str, encoding: str = "") -> Decoded:
    """`encoding` is a person's choice, by any of Python's names."""
    if data.startswith(_OTHER_FORMATS):
        raise Unreadable(if_not_text)
    name = encoding_called(encoding) if encoding else _detected(data)
    try:
        text = data.decode(name)
    except UnicodeError:
        raise _does_not_fit(name) from None
    # Almost any bytes decode as UTF-16, but a wrong choice shows by losing the line breaks.
    if encoding and b"\n" in data and not re.search("[\r\n]", text):
        raise _does_not_fit(name)
    return Decoded(text, "" if encoding or name in _UNICODE else name)


def as_text(data: bytes, if_not_text: str, encoding: str = "") -> str:
    return decode(data, if_not_text, encoding).text


def is_unicode(data: bytes) -> bool:
    return _detected(data) in _UNICODE


def _detected(data: bytes) -> str:
    import chardet  # Imported here, to save memory in processes that read no roster.

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_EXPECTED, compat_names=False
    )
    # chardet gives no encoding if there are control characters. `tidy` drops or reports them.
    return found["encoding"] or "utf-8"


def encoding_called(name: str) -> str:
    """The codec's canonical name. Non-text codecs, such as base64, are refused."""
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        text = _("There is no encoding called “%(name)s”. Try one such as cp1250 or mac-roman.")
        raise WrongEncoding(text % {"name": name[:40]}) from None
    return codecs.lookup(name).name


def encoding_note(assumed: str) -> str:
    text = _(
        "This file is not Unicode, so it was read as %(encoding)s. If any letters look wrong, "
        "choose another encoding."
    )
    return text % {"encoding": ENCODINGS.get(assumed, assumed)}


def _does_not_fit(encoding: str) -> WrongEncoding:
    text = _("This file cannot be read as %(encoding)s. Choose another encoding.")
    return WrongEncoding(text % {"encoding": ENCODINGS.get(encoding, encoding)})


def tidy(text: str) -> str:
    """Normalises Unicode and line breaks, and drops invisible characters."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    text = re.sub("\r\n?|[\x0b\x0c\u2028\u2029]", "\n", text)
    if control := re.search("[\x00-\x08\x0e-\x1f]", text):
        raise Unreadable(
            _("Line %(line)s holds a control character, so this is not plain text. Save it as CSV.")
            % {"line": text.count("\n", 0, control.start()) + 1}
        )
    return text


def split(text: str) -> Rows:
    """Splits text from `tidy` into rows. Empty cells at the end of a row are dropped."""
    if hint := re.match(r'"?sep=(.)"?[,;\t]*\n', text):
        return _read(text[hint.end() - 1 :], hint[1] if hint[1] in _DELIMITERS + ":" else ",")
    sample = text.lstrip()[:20_000]
    return _read(text, max(_DELIMITERS, key=lambda delimiter: _fit(sample, delimiter)))


def most_cells(text: str) -> int:
    return text.count("\n") + max(map(text.count, _DELIMITERS))


def too_many_rows() -> Unreadable:
    return Unreadable(_("This has more than 100,000 rows. Split it into smaller files."))


def too_many_columns() -> Unreadable:
    return Unreadable(_("This has more than 500 columns. Remove those that are not needed."))


def _fit(sample: str, delimiter: str) -> int:
    """How many lines the delimiter cuts into the commonest number of cells."""
    rows = csv.reader(io.StringIO(sample), delimiter=delimiter, skipinitialspace=True)
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _read(text: str, delimiter: str) -> Rows:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows: Rows = []
    line = 1
    try:
        for row in reader:
            if reader.line_num - line > 10 or (reader.line_num > line and _unclosed(text, row)):
                raise csv.Error
            cells = [" ".join(cell.split()) for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append((line, cells))
            if len(cells) > MOST_COLUMNS:
                raise too_many_columns()
            if len(rows) > MOST_ROWS:
                raise too_many_rows()
            line = reader.line_num + 1
    except csv.Error:
        fault = _("Line %(line)s opens a quotation mark and never closes it, or is far too long.")
        limit = _("A cell holds at most %(most)s letters.") % {"most": csv.field_size_limit()}
        raise Unreadable(f"{fault % {'line': line}} {limit}") from None
    return rows


def _unclosed(text: str, row: list[str]) -> bool:
    """Whether the row's last cell swallowed the rest of the file."""
    return "\n" in row[-1] and text.endswith('"' + row[-1])
