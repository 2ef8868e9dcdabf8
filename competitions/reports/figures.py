"""A chart with its table, and the table as a download."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from io import BytesIO

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from xlsxwriter import Workbook

from competitions.reports.cells import Cell, harmless

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
WIDEST = 60


@dataclass(frozen=True)
class Figure:
    key: str
    title: str
    note: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    svg: str = ""
    """Markup from `charts`, which escapes what it is given. Without it, the table is on show."""
    links: Sequence[str] = ()
    """For each row, where its first cell leads."""

    def body(self) -> SafeString:
        """Written here because a template takes too long over some thousands of cells."""
        lines = []
        for place, (first, *rest) in enumerate(self.rows):
            head = f"<bdi>{escape(str(first))}</bdi>"
            head = f'<a href="{escape(self.links[place])}">{head}</a>' if self.links else head
            cells = "".join(map(_cell, rest))
            lines.append(f'<tr><th scope="row">{head}</th>{cells}</tr>')
        return mark_safe("".join(lines))


def _cell(value: Cell) -> str:
    if isinstance(value, str):
        return f"<td><bdi>{escape(value)}</bdi></td>"
    return f"<td>{'' if value is None else value}</td>"


def download(figures: Sequence[Figure], key: str, kind: str, name: str) -> HttpResponse:
    figure = next((each for each in figures if each.key == key), None)
    if figure is None or kind not in ("csv", "xlsx"):
        raise Http404
    if kind == "csv":
        response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8")
        writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows(map(_for_csv, row) for row in (figure.columns, *figure.rows))
    else:
        response = HttpResponse(_workbook(figure), content_type=XLSX)
    filename = f"{slugify(name, allow_unicode=True) or 'report'}-{key}.{kind}"
    response.headers["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response


def _for_csv(cell: Cell) -> Cell:
    return "" if cell is None else harmless(cell)


def _workbook(figure: Figure) -> bytes:
    out = BytesIO()
    plain = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    with Workbook(out, plain) as book:
        sheet = book.add_worksheet(figure.key[:31])
        sheet.write_row(0, 0, figure.columns, book.add_format({"bold": True}))
        for number, row in enumerate(figure.rows, 1):
            for column, cell in enumerate(row):
                # Left to itself, the library takes "{=…}" for a formula even with that turned off.
                (sheet.write_string if isinstance(cell, str) else sheet.write)(number, column, cell)
        sheet.freeze_panes(1, 1)
        for column, cells in enumerate(zip(figure.columns, *figure.rows, strict=True)):
            sheet.set_column(column, column, min(WIDEST, 2 + max(len(str(c)) for c in cells)))
    return out.getvalue()
