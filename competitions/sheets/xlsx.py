"""XlsxWriter, set up for plain tables. Only `workbook.py` imports this, and only when it writes."""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date, datetime
from functools import lru_cache
from pathlib import Path
from traceback import clear_frames
from typing import IO, Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

from competitions.sheets.cells import Cell

logger = logging.getLogger(__name__)

_WIDEST = 60
_LONGEST_TEXT = 32_767
"""The most that Excel holds in a cell, in UTF-16 units."""
_TEXT_WAS_CUT = -2
"""XlsxWriter raises nothing for a cell that does not fit. It returns this, or else -1."""
_NOT_IN_XML = r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]"
# What XML cannot hold is written as _x0001_. So is the "_" of text that would then look like that.
_TO_ESCAPE = re.compile(rf"{_NOT_IN_XML}|_(?=x[0-9A-Fa-f]{{4}}(?:_|{_NOT_IN_XML}))")


class _ExactWorksheet(Worksheet):
    @staticmethod
    @lru_cache(2000)
    def _escape_control_characters(data: str) -> str:
        """XlsxWriter's own fails on a lone surrogate, and changes the text "_x0041_x0042_"."""
        return _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", data)


class SheetWriter:
    def __init__(self, book: Workbook, name: str) -> None:
        self._sheet: Any = book.add_worksheet(name, _ExactWorksheet)
        self._bold = book.add_format({"bold": True})
        self._time = book.add_format({"num_format": r"yyyy\-mm\-dd\ hh:mm:ss"})
        self._day = book.add_format({"num_format": r"yyyy\-mm\-dd"})
        self.rows_written = 0
        """Not counting the header."""

    def write_header(self, header: Sequence[str], sample: Sequence[Sequence[Cell]]) -> None:
        """Writes a frozen header row, and sizes each column to fit the rows of `sample`."""
        self._sheet.freeze_panes(1, 0)
        for column, cells in enumerate(zip(header, *sample, strict=True)):
            width = 2 + max(len(str(each)) for each in cells)
            self._sheet.set_column(column, column, min(_WIDEST, width))
            if problem := self._sheet.write_string(0, column, header[column], self._bold):
                self._does_not_fit(problem, 0, column, header[column])

    def append(self, rows: Sequence[Sequence[Cell]]) -> None:
        # Never `Worksheet.write`, which guesses from a text whether it is a formula or a link.
        sheet = self._sheet
        for row, cells in enumerate(rows, self.rows_written + 1):
            for column, cell in enumerate(cells):
                if cell is None or cell == "":
                    continue
                if isinstance(cell, str):
                    problem = sheet.write_string(row, column, cell)
                elif isinstance(cell, date):
                    style = self._time if isinstance(cell, datetime) else self._day
                    problem = sheet.write_datetime(row, column, cell, style)
                else:
                    problem = sheet.write_number(row, column, cell)
                if problem:
                    self._does_not_fit(problem, row, column, cell)
        self.rows_written += len(rows)

    def size(self) -> int:
        """In bytes, before compression."""
        return Path(self._sheet.row_data_filename).stat().st_size

    def _does_not_fit(self, problem: int, row: int, column: int, cell: Cell) -> None:
        """Text that is too long ends in "…", so that the reader sees that it was cut."""
        where = f"{self._sheet.name}, row {row + 1}, column {column + 1}"
        if problem != _TEXT_WAS_CUT:
            raise ValueError(f"Excel has no such cell: {where}")
        logger.warning("Text was too long for Excel, and was cut: %s", where)
        units = str(cell).encode("utf-16-le", "replace")[: 2 * (_LONGEST_TEXT - 1)]
        self._sheet.write_string(row, column, units.decode("utf-16-le", "ignore") + "…")


@contextmanager
def new_workbook(out: IO[bytes], scratch: Path) -> Iterator[Callable[[str], SheetWriter]]:
    """Gives a function that adds a sheet. Nothing goes to `out` unless the block succeeds."""
    # Zip64 is used only if the whole compressed file passes 2 GB.
    book = Workbook(out, {"constant_memory": True, "tmpdir": str(scratch), "use_zip64": True})
    try:
        yield lambda name: SheetWriter(book, name)
        book.close()
    except FileCreateError as error:
        cause = error.args[0]  # An OSError, such as a full disk, which callers explain.
        # Its frames hold an open ZipFile, which would complain if it outlived `out`.
        clear_frames(cause.__traceback__)
        raise cause from None
    finally:
        # After an error XlsxWriter leaves these open, and Windows could not delete them.
        for sheet in book.worksheets():
            files: list[Any] = [sheet.row_data_fh, sheet.fh]
            for file in files:
                with suppress(OSError):  # On a full disk, closing fails as the writing did.
                    file.close()
