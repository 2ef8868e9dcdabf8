"""The child process that opens workbooks. It imports nothing of Django or of this project.

It takes a Request on standard input, and writes a Book on one line for each workbook.
"""

import io
import sys
from contextlib import suppress
from datetime import datetime, time

import msgspec
from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)


class Request(msgspec.Struct):
    workbooks: list[bytes]
    memory: int
    seconds: int
    rows: int
    columns: int
    # These are budgets, counted down across all the workbooks.
    sheets: int
    cells: int
    letters: int


class Sheet(msgspec.Struct):
    name: str
    rows: list[tuple[int, list[str]]]
    merged: list[tuple[int, int, int]]


class Book(msgspec.Struct):
    sheets: list[Sheet] = []
    fault: str = ""
    """The name of the `Request` limit that it exceeded, or "password"."""


class _Over(Exception):
    pass


def main() -> None:
    request = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=Request)
    _confine(request)
    for data in request.workbooks:
        try:
            book = Book(_sheets(data, request))
        except _Over as over:
            book = Book(fault=str(over))
        except PasswordError:
            book = Book(fault="password")
        sys.stdout.buffer.write(msgspec.json.encode(book) + b"\n")
        sys.stdout.buffer.flush()
        if book.fault:
            return


def _confine(request: Request) -> None:
    if sys.platform != "win32":
        import resource

        for limit, most in (
            (resource.RLIMIT_AS, request.memory),
            # Ends this process even if the parent, which enforces the timeout, has died.
            (resource.RLIMIT_CPU, request.seconds + 1),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError, OSError):
                resource.setrlimit(limit, (most, most))


def _sheets(data: bytes, left: Request) -> list[Sheet]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    shown = [
        place
        for place, sheet in enumerate(workbook.sheets_metadata)
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    left.sheets -= len(shown)
    if left.sheets < 0:
        raise _Over("sheets")
    return [_sheet(workbook.get_sheet_by_index(place), left) for place in shown]


def _sheet(sheet: CalamineSheet, left: Request) -> Sheet:
    top, start = sheet.start or (0, 0)
    left.cells -= sheet.height * sheet.width
    for limit, over in (
        ("rows", sheet.height > left.rows),
        ("columns", sheet.width > left.columns),
        ("cells", left.cells < 0),
    ):
        if over:
            raise _Over(limit)
    rows = []
    for line, values in enumerate(sheet.to_python(), top + 1):
        cells = [_text(value) for value in values]
        left.letters -= sum(map(len, cells))
        if left.letters < 0:
            raise _Over("letters")
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append((line, cells))
    merged = [
        (first + 1, last + 1, column - start)
        for (first, column), (last, _) in sheet.merged_cell_ranges or ()
        if last > first and column >= start
    ]
    return Sheet(sheet.name, rows, merged[: left.rows])


def _text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e15 else str(value)
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value).strip()


if __name__ == "__main__":
    main()
