"""From a file's bytes to rows of cells, however it was saved."""

import codecs
import csv
import io
import re
import unicodedata
from collections import Counter

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from competitions.roster.importing.limits import MOST_COLUMNS, MOST_ROWS

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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


def as_text(data: bytes, if_not_text: str) -> str:
    if data.startswith(_OTHER_FORMATS):
        raise Unreadable(if_not_text)
    try:
        return data.decode(_encoding(data))
    except UnicodeError:
        raise Unreadable(_("The letters in this file cannot be read. Save it as UTF-8.")) from None


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data.count(0) > len(data) // 4:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        data.decode()
    except UnicodeError:
        pass
    else:
        return "utf-8"
    # Western names have an accent here and there. A short list is too little for a detector,
    # so one is asked only when whole words are outside ASCII.
    if not re.search(rb"[\x80-\xff]{4}", data):
        lower_case = [len(re.findall(rb"[a-z]" + letters, data)) for letters in _ACCENTED]
        return "mac-roman" if lower_case[0] > lower_case[1] else "cp1252"
    guess = from_bytes(data).best()
    return guess.encoding if guess else "utf-8"


# Where Mac Roman and Windows-1252 keep their lower-case accented letters.
_ACCENTED = (rb"[\x87-\x90\x95\x98-\x99\x9b\x9d\x9f]", rb"[\xe0-\xff]")


def tidy(text: str) -> str:
    """With one kind of line break, and nothing invisible."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    text = re.sub("\r\n?|[\x0b\x0c\u2028\u2029]", "\n", text)
    if control := re.search("[\x00-\x08\x0e-\x1f]", text):
        raise Unreadable(
            _("Line %(line)s holds a control character, so this is not plain text. Save it as CSV.")
            % {"line": text.count("\n", 0, control.start()) + 1}
        )
    return text


def split(text: str) -> Rows:
    """Takes tidy text. Empty cells at the end of a row are dropped."""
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
        raise Unreadable(
            _("Line %(line)s opens a quotation mark and never closes it, or is far too long.")
            % {"line": line}
        ) from None
    return rows


def _unclosed(text: str, row: list[str]) -> bool:
    """Whether the row's last cell swallowed the rest of the file."""
    return "\n" in row[-1] and text.endswith('"' + row[-1])
