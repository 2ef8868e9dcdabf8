"""A chart with its table, and the table as a download."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import wraps
from html import escape
from io import BytesIO

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.utils.formats import date_format, number_format
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString, mark_safe

from competitions.roster.access import staff_of
from competitions.roster.models import Act, Pupil, School, SchoolClass, audit
from competitions.sheets.cells import Cell
from competitions.sheets.csv_file import write_csv
from competitions.sheets.names import file_name
from competitions.sheets.workbook import XLSX, Sheet, write_workbook

Value = Cell | date
"""One cell. A page localises numbers and dates, and a download uses ISO dates and a point."""


@dataclass(frozen=True)
class Figure:
    key: str
    title: str
    note: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Value]]
    svg: str = ""
    """The chart, already escaped by `charts`. If it is empty, the table is shown instead."""
    links: Sequence[str] = ()
    """For each row, where its first cell leads."""

    def body(self) -> SafeString:
        """The table's rows as HTML. A template is too slow for thousands of cells."""
        lines = []
        for place, (first, *rest) in enumerate(self.rows):
            head = f"<bdi>{escape(_written(first))}</bdi>"
            head = f'<a href="{escape(self.links[place])}">{head}</a>' if self.links else head
            cells = "".join(map(_cell, rest))
            lines.append(f'<tr><th scope="row">{head}</th>{cells}</tr>')
        return mark_safe("".join(lines))


def _written(value: Value) -> str:
    if isinstance(value, date):
        return date_format(value, "DATE_FORMAT")
    if isinstance(value, float):
        return number_format(value)
    return "" if value is None else str(value)


def _cell(value: Value) -> str:
    if isinstance(value, str):
        return f"<td><bdi>{escape(value)}</bdi></td>"
    return f"<td>{_written(value)}</td>"


def downloads_in_english(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Turns translation off for a figure's download, so that it is in English like every export."""

    @wraps(view)
    def wrapped(request: HttpRequest, **arguments: int) -> HttpResponse:
        with translation.override(
            None if request.GET.get("figure") else translation.get_language()
        ):
            return view(request, **arguments)

    return wrapped


def download(
    request: HttpRequest, figures: Sequence[Figure], whose: School | SchoolClass | Pupil
) -> HttpResponse:
    key, kind = request.GET.get("figure"), request.GET.get("file")
    figure = next((each for each in figures if each.key == key), None)
    if figure is None or kind not in ("csv", "xlsx"):
        raise Http404
    rows = [[e.isoformat() if isinstance(e, date) else e for e in row] for row in figure.rows]
    out = BytesIO()
    if kind == "csv":
        write_csv(out, figure.columns, rows)
    else:
        write_workbook(out, [Sheet(figure.key[:27], figure.columns, rows)])
    return logged_download(request, out, whose, f"{key}.{kind}")


def logged_download(
    request: HttpRequest, out: BytesIO, whose: School | SchoolClass | Pupil, ending: str
) -> HttpResponse:
    about = {"pupil": whose} if isinstance(whose, Pupil) else {"school_class": whose}
    audit(staff_of(request), Act.DOWNLOADED, ending, **({} if isinstance(whose, School) else about))
    kind = XLSX if ending.endswith(".xlsx") else "text/csv; charset=utf-8"
    disposition = content_disposition_header(True, file_name(whose.name, ending)) or ""
    return HttpResponse(out.getvalue(), kind, headers={"Content-Disposition": disposition})
