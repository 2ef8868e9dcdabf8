"""Makes a `Grid` from text or a sheet: cleans the cells, and empties password columns."""

import re

from competitions.roster_files.grid import Grid
from competitions.roster_files.headers import HEADER_WITHIN, columns, is_secret
from competitions.roster_files.text import Rows, split, tidy
from competitions.roster_files.workbook_process import Sheet
from competitions.sheets.formulas import unguarded

_CONTROL = re.compile(r"[\x00-\x1f]|_x00[01][0-9A-F]_")
_WIDE_GAP = re.compile(r" {2,}")


def from_text(text: str, name: str, folder: str) -> Grid:
    rows = split(text)
    if _has_one_column(rows) and _WIDE_GAP.search(text):
        aligned = split(_WIDE_GAP.sub("\t", text))
        rows = aligned if _has_header(aligned) else rows
    # A spreadsheet puts quotation marks round a cell with a comma. A person does not.
    typed = bool(re.search(r"[^\s,], +\w", text)) and not re.search('[\t;|]|^"|,"', text, re.M)
    return Grid(name, _finished(rows), folder=folder, typed=typed)


def from_sheet(sheet: Sheet, workbook: str, folder: str) -> Grid:
    rows = [(line, [_clean(cell) for cell in cells]) for line, cells in sheet.rows]
    return Grid(_clean(sheet.name), _finished(rows), workbook, folder, merged=tuple(sheet.merged))


def _clean(cell: str) -> str:
    if not (cell.isascii() and cell.isprintable()) or "_x00" in cell:
        cell = tidy(_CONTROL.sub(lambda found: found[0] if found[0] == "\t" else " ", cell))
    return " ".join(cell.split())


def _finished(rows: Rows) -> Rows:
    # A CSV file opened with the wrong separator has each whole line in its first cell.
    if _has_one_column(rows) and any(re.search("[,;]", row[0]) for _n, row in rows[:HEADER_WITHIN]):
        again = split("\n".join(cells[0] for _line, cells in rows))
        if len(again) == len(rows) and _has_header(again, least=3):
            rows = [
                (line, cells) for (line, _whole), (_again, cells) in zip(rows, again, strict=True)
            ]
    rows = [(line, list(map(unguarded, cells))) for line, cells in rows]
    return _without_passwords(rows)


def _has_one_column(rows: Rows) -> bool:
    return all(len(cells) == 1 for _line, cells in rows)


def _has_header(rows: Rows, least: int = 2) -> bool:
    # "Last name, First name" is the header of one column, so two fields can be too few.
    found = (columns(cells) for _line, cells in rows[:HEADER_WITHIN])
    return any(len(each) >= least or (len(each) > 1 and "class" in each) for each in found)


def _without_passwords(rows: Rows) -> Rows:
    """Empties password columns at once, since grids go to the preview page and back."""
    for place, (_line, titles) in enumerate(rows[:HEADER_WITHIN]):
        secret = [at for at, title in enumerate(titles) if is_secret(title)]
        if secret and len(titles) > 1 and (place == 0 or columns(titles)):
            for _line, cells in rows[place + 1 :]:
                for at in secret:
                    if at < len(cells) and cells[at] != titles[at]:
                        cells[at] = ""
            break
    return [(line, cells) for line, cells in rows if any(cells)]
