"""XLSX, XLS and ODS, read in a child process: a damaged sheet can make calamine abort.

The child's memory limit holds on Linux. Windows has only the time limit, and macOS may ignore the
memory limit.
"""

import subprocess
import sys
from collections.abc import Iterator

import msgspec
from django.utils.translation import gettext as _

from competitions.roster_files import budget as budgets
from competitions.roster_files import limits, workbook_process
from competitions.roster_files.archives import locked
from competitions.roster_files.text import Unreadable, too_many_columns, too_many_rows

_FAULTS = {
    "password": locked,
    "rows": too_many_rows,
    "columns": too_many_columns,
    "sheets": budgets.too_many_tables,
    "cells": budgets.too_many_cells,
    "letters": budgets.too_large_unpacked,
}


def opened(
    workbooks: list[bytes], budget: budgets.Budget
) -> Iterator[list[workbook_process.Sheet]]:
    """Yields each workbook's visible sheets. All share one child process and one timeout."""
    request = workbook_process.Request(
        workbooks,
        memory=limits.WORKBOOK_MEMORY_BYTES,
        seconds=limits.WORKBOOK_SECONDS,
        rows=limits.MOST_ROWS,
        columns=limits.MOST_COLUMNS,
        sheets=budget.files + len(workbooks),
        cells=budget.cells,
        letters=limits.LARGEST_UNPACKED_BYTES,
    )
    # Any output after the last newline is an incomplete record.
    for line in _run(request).split(b"\n")[:-1]:
        book = msgspec.json.decode(line, type=workbook_process.Book)
        if book.fault:
            raise _FAULTS[book.fault]()
        yield book.sheets
    raise Unreadable(
        _(
            "This workbook cannot be opened. It may be damaged, have a password, or have cells "
            "far outside its table (the limit is 100,000 rows and 500 columns). Copy the table "
            "into a new workbook, or save it as CSV."
        )
    )


def _run(request: workbook_process.Request) -> bytes:
    try:
        # -P keeps this folder's modules from hiding the standard library's.
        return subprocess.run(
            [sys.executable, "-P", workbook_process.__file__],
            input=msgspec.msgpack.encode(request),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            timeout=request.seconds,
            check=False,
        ).stdout
    except subprocess.TimeoutExpired:
        text = _("This workbook takes too long to open: over %(most)s seconds. Save it as CSV.")
        raise Unreadable(text % {"most": request.seconds}) from None
