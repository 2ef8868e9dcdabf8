"""Plain tables as an Excel workbook. Text is never taken for a formula, a number or a link."""

from collections.abc import Sequence
from itertools import count, islice
from typing import IO, NamedTuple

from competitions.scratch import scratch_folder
from competitions.sheets.cells import Rows

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MOST_ROWS = 1_000_000
"""On one sheet. The rest go on to another, since Excel stops at 1,048,576."""
_MOST_BYTES = 2**31 - 2**28
"""On one sheet, to stay clear of Zip64, which some spreadsheets cannot open."""
_BATCH = 500
"""Rows read at a time. A sheet's first batch decides the widths of its columns."""


class Sheet(NamedTuple):
    name: str
    """Never a user's text: at most 27 letters, and no punctuation."""
    header: Sequence[str]
    rows: Rows


def write_workbook(out: IO[bytes], sheets: Sequence[Sheet]) -> int:
    """Returns the number of rows. They are buffered on disk, so memory use does not grow."""
    # Imported here, so that a process which writes no workbook saves XlsxWriter's memory.
    from competitions.sheets.xlsx import new_workbook

    total = 0
    with scratch_folder() as folder, new_workbook(out, folder) as add_sheet:
        for sheet in sheets:
            rows = iter(sheet.rows)
            for part in count(1):
                batch = list(islice(rows, _BATCH))
                if part > 1 and not batch:
                    break
                page = add_sheet(f"{sheet.name} {part}" if part > 1 else sheet.name)
                page.write_header(sheet.header, batch)
                while batch:
                    page.append(batch)
                    room = MOST_ROWS - page.rows_written if page.size() < _MOST_BYTES else 0
                    batch = list(islice(rows, min(_BATCH, room)))
                total += page.rows_written
    return total
