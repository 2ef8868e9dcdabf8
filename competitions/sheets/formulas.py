"""Which text a spreadsheet would run from a CSV file, and the apostrophe that stops it.

An id that another system must match is written whole, even "-Kx9a", unless a spreadsheet could work
it out. LibreOffice shows "-Kx9a" as it is. Excel is expected to show #NAME?, and to save that in
place of the id, but this has not been tried.
"""

import re

from competitions.sheets.cells import Cell, Datelike, Id

_STARTS = frozenset("=+-@＝＋－＠\t\r\n")
_SIGNED_NUMBER = re.compile(r"[+-]\d+")
# With no bracket, bar, quotation mark or "!", it can name no function, program or other file.
_PLAIN = re.compile(r"[-+@][-+@/=.\w]*", re.ASCII)
_WORD = re.compile(r"[.\w]+")
_VALUE = re.compile(r"[\d.]+(e\d*)?|[a-z]{1,3}\d{1,7}|true|false", re.IGNORECASE)
"""A number, a cell's address or a truth value."""


def id_would_run(text: str) -> bool:
    """A spreadsheet can work out "-2+3" or "-A1". In "-Kx9a" it finds only an unknown name."""
    if text[:1] not in _STARTS or _SIGNED_NUMBER.fullmatch(text):
        return False
    return not _PLAIN.fullmatch(text) or all(map(_VALUE.fullmatch, _WORD.findall(text)))


def guarded(cell: Cell) -> Cell:
    """Text that would run as a formula, or become a date, gets a leading apostrophe."""
    if isinstance(cell, str) and (cell[:1] in _STARTS or type(cell) is Datelike):
        return cell if type(cell) is Id and not id_would_run(cell) else f"'{cell}"
    return cell


def unguarded(text: str) -> str:
    """Without an apostrophe that was put there to stop a formula."""
    return text[1:] if text[:1] == "'" and text[1:2] in _STARTS else text
