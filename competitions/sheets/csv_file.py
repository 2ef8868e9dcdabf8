"""Writes CSV that a spreadsheet can open without running any of it as a formula."""

import csv
from codecs import BOM_UTF8
from collections.abc import Sequence
from io import StringIO
from itertools import islice
from typing import IO

from competitions.sheets.cells import Cell, Rows
from competitions.sheets.formulas import guarded

_BATCH = 1000


def write_csv(out: IO[bytes], header: Sequence[str], rows: Rows, mark: bool = True) -> int:
    """Returns the number of rows. The byte order `mark` makes Excel read the file as UTF-8."""
    text, count, remaining = StringIO(), 0, iter(rows)
    out.write(BOM_UTF8 if mark else b"")
    # Text is quoted so that a name holding ";=" stays one cell where Excel splits on semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    plain = not any(";" in each for each in header)
    (csv.writer(text) if plain else writer).writerow(_harmless(header))
    while True:
        batch = list(map(_harmless, islice(remaining, _BATCH)))
        writer.writerows(batch)
        out.write(text.getvalue().encode())
        if not batch:
            return count
        count += len(batch)
        text.seek(0)
        text.truncate()


def _harmless(row: Sequence[Cell]) -> list[Cell]:
    return list(map(guarded, row))
