"""Guesses the columns of a list with no header, from what they hold.

Two columns of names are the given and the family name, and a column of cells like "3B" is the
class. Numbers, dates and email addresses are dropped. Where the columns could be read in more than
one way, a person must choose.
"""

import re
from collections.abc import Callable

from django.utils.translation import gettext as _

from competitions.roster_files.grid import Grid
from competitions.roster_files.headers import columns
from competitions.roster_files.layout import SAMPLE_ROWS, Layout
from competitions.roster_files.limits import MOST_COLUMNS, MOST_ROWS
from competitions.roster_files.names import SUFFIXES, could_be_name, has_letters, is_heading
from competitions.roster_files.text import Rows, too_many_rows

_CLASS = re.compile(r"\d{1,2}[ºe]?[ /-]?[^\W\d]{1,2}|[^\W\d]{1,6} ?\d{1,2}[^\W\d]{0,2}")
_ENDS_IN_CLASS = re.compile(r"\w \d{1,2}[A-Za-z]{1,2}$")
_JOINING = re.compile(r"^(and|&) |(?<=\w\w\w)\.$")
_EMAIL = re.compile(r"[^@ ]+@[^@ ]+")


def without_header(table: Grid) -> Layout:
    rows = table.rows
    start = next((at for at, (_n, cells) in enumerate(rows) if not _is_title(cells)), 0)
    above, rows = [line for line, _cells in rows[:start]], rows[start:]
    if table.typed:
        rows = [(line, _with_suffix(cells)) for line, cells in rows]
    if names := _run_on(rows, table.typed):
        return Layout(table, names, {"whole": 0}, above=above)
    if _is_unknown_header(rows):
        doubt = _("The headers in row %(row)s are not known. Choose the columns.")
        (line, titles), *below = rows
        return Layout(table, below, {}, titles, above, doubt % {"row": line})
    rows = _as_typed(rows, table.typed)
    fields, sure = _guess(rows)
    doubt = _(
        "It is not clear which columns hold the names. Choose them, or add a first line with "
        "headers such as First name, Last name and Class."
    )
    return Layout(table, rows, fields, above=above, doubt="" if sure else doubt)


def _is_title(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return is_heading(filled[0]) if len(filled) == 1 else filled[0].startswith("# ")


def _with_suffix(cells: list[str]) -> list[str]:
    """The comma of "Hill, Sam, Jr." starts no column."""
    if len(cells) > 1 and cells[-1].casefold() in SUFFIXES:
        return [*cells[:-2], ", ".join(cells[-2:])]
    return cells


def _run_on(rows: Rows, typed: bool) -> Rows:
    """One name a row, if the text is a run of names separated by commas. Otherwise empty."""
    if all(len(cells) == 1 for _line, cells in rows):
        cut = [
            (line, re.split(" ?[，、] ?", cells[0], maxsplit=MOST_COLUMNS)) for line, cells in rows
        ]
        return _one_a_row(cut) if any(len(cells) > 2 for _line, cells in cut) else []
    one_line = len(rows) == 1 and sum(bool(cell) for _line, cells in rows for cell in cells) > 2
    sample = [cell for _line, (cell,) in _one_a_row(rows[:20])]
    if any(_CLASS.fullmatch(cell) or _EMAIL.fullmatch(cell) for cell in sample):
        return []
    widths = {len(cells) for _line, cells in rows}
    uneven = len(widths) > 1 and 2 * sum(len(cells) > 2 for _line, cells in rows) >= len(rows)
    # Line after line like "Gil Paz, Ana María" is one pupil each.
    whole = all(" " in cell for cell in sample) and (len(rows) == 1 or widths != {2})
    return _one_a_row(rows) if one_line or (typed and (uneven or whole)) else []


def _one_a_row(rows: Rows) -> Rows:
    if sum(len(cells) for _line, cells in rows) > MOST_ROWS:
        raise too_many_rows()
    return [(line, [_JOINING.sub("", cell)]) for line, cells in rows for cell in cells if cell]


def _as_typed(rows: Rows, typed: bool) -> Rows:
    """Rejoins "Li, Ana" into one cell, and splits "Ana Li 3B" into a name and a class."""
    first, second = _column(rows, 0), _column(rows, 1)
    if typed and _most(second, _is_name) and _most(first, _is_name):
        if not _most(_column(rows, 2), _is_name):
            return [
                (line, [", ".join(cells[:2]), *cells[2:]] if _has_name(cells[1:2]) else cells)
                for line, cells in rows
            ]
    elif all(len(cells) == 1 for _line, cells in rows) and _most(first, _ENDS_IN_CLASS.search):
        return [
            (line, cell.rsplit(" ", 1) if _ENDS_IN_CLASS.search(cell) else [cell])
            for line, (cell,) in rows
        ]
    return rows


def _has_name(cells: list[str]) -> bool:
    return any(map(_is_name, cells))


def _column(rows: Rows, at: int) -> list[str]:
    return [cells[at] for _line, cells in rows[:SAMPLE_ROWS] if at < len(cells) and cells[at]]


def _most(cells: list[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def _is_name(cell: str) -> bool:
    return could_be_name(cell) and not _CLASS.fullmatch(cell)


def _is_unknown_header(rows: Rows) -> bool:
    """Whether the first row looks like a header: it has a known word, or heads a numeric column."""
    _line, first = rows[0]
    if len(rows) < 2 or sum(map(bool, first)) < 2 or any(re.search(r"\d|@", c) for c in first):
        return False
    below = (_column(rows[1:], at) for at, cell in enumerate(first) if cell)
    return bool(columns(first)) or any(
        cells and all(re.search(r"\d|@", cell) for cell in cells) for cells in below
    )


def _guess(rows: Rows) -> tuple[dict[str, int], bool]:
    """The fields, and whether they are beyond doubt."""
    width = max(len(cells) for _line, cells in rows[:SAMPLE_ROWS])
    filled = {at: cells for at in range(width) if (cells := _column(rows, at))}
    worded = [
        at
        for at, cells in filled.items()
        if _most(cells, has_letters) and not _most(cells, _EMAIL.fullmatch)
    ]
    if len(worded) < 2:
        at = worded[0] if worded else min(filled)
        return {"whole": at}, len(filled) < 4
    names = [at for at in worded if _most(filled[at], _is_name)]
    others = [at for at in worded if at not in names]
    fields = dict(zip(("given", "family") if names[1:] else ("whole",), names, strict=False))
    if len(others) == 1 and _most(filled[others[0]], _CLASS.fullmatch):
        fields["class"] = others.pop()
    if len(names) != 2:
        return fields, len(names) == 1 and not others
    first, second = (filled[at] for at in names)
    if _most(first, str.isupper) and not _most(second, str.isupper):
        fields |= {"given": names[1], "family": names[0]}
    # If the first column holds whole names, or either column repeats a few values, the two are
    # probably not given and family names.
    whole = _most(first, lambda cell: " " in cell and not cell.isupper())
    repeated = any(
        len(cells) > 3 and 2 * len(set(cells)) <= len(cells) for cells in (first, second)
    )
    initials = all(len(cell) == 1 and cell in "MF" for cell in second)
    return fields, not (others or whole or repeated or initials)
