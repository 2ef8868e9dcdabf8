"""Every kind of export, and what to warn of before it is used."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from competitions.exports.cautions import for_canvas, for_moodle, for_oneroster, for_oneroster_1_2
from competitions.exports.contests import CONTEST_COLUMNS, contest_rows
from competitions.exports.datasets import DATASETS
from competitions.exports.oneroster import write_oneroster
from competitions.exports.platforms import write_canvas, write_moodle
from competitions.exports.scope import ExportScope
from competitions.jobs.running import Progress
from competitions.sheets.cells import Rows
from competitions.sheets.csv_file import write_csv
from competitions.sheets.workbook import Sheet, write_workbook


def _rows(scope: ExportScope, table: str, progress: Progress) -> Rows:
    for place, period in enumerate(scope.periods):
        progress(place / len(scope.classes))
        yield from DATASETS[table].rows(period)


def _csv(out: IO[bytes], scope: ExportScope, progress: Progress, table: str) -> int:
    return write_csv(out, DATASETS[table].header, _rows(scope, table, progress))


def _contests(out: IO[bytes], scope: ExportScope, progress: Progress) -> int:
    return write_csv(out, CONTEST_COLUMNS, contest_rows(scope))


def _workbook(out: IO[bytes], scope: ExportScope, progress: Progress) -> int:
    def sheet(table: str, start: float, share: float) -> Sheet:
        rows = _rows(scope, table, lambda done: progress(start + share * done))
        return Sheet(table.title(), DATASETS[table].header, rows)

    shares = (
        ("progress", 0, 0.15),
        ("results", 0.15, 0.05),
        ("attempts", 0.2, 0.75),
        ("practice", 0.95, 0.05),
    )
    contests = Sheet("Contests", CONTEST_COLUMNS, contest_rows(scope))
    return write_workbook(out, [*(sheet(*each) for each in shares), contests])


@dataclass(frozen=True)
class ExportKind:
    label: StrOrPromise
    about: StrOrPromise
    ending: str
    write: Callable[[IO[bytes], ExportScope, Progress], int]
    warnings: Callable[[ExportScope], Iterator[str]] = lambda scope: iter(())


_GRADEBOOK = _("A mark for each day and subject")
EXPORT_KINDS = {
    "xlsx": ExportKind(
        _("Excel workbook"),
        _("Progress, results, every answer, practice and contests"),
        "record.xlsx",
        _workbook,
    ),
    "progress": ExportKind(
        _("Progress (CSV)"),
        _("Each pupil’s accuracy and speed"),
        "progress.csv",
        partial(_csv, table="progress"),
    ),
    "results": ExportKind(
        _("Results (CSV)"),
        _("Places and points in each game"),
        "results.csv",
        partial(_csv, table="results"),
    ),
    "attempts": ExportKind(
        _("Attempts (CSV)"), _("Every answer"), "attempts.csv", partial(_csv, table="attempts")
    ),
    "levels": ExportKind(
        _("Levels (CSV)"),
        _("Each pupil’s level and skills today"),
        "levels.csv",
        partial(_csv, table="levels"),
    ),
    "practice": ExportKind(
        _("Practice (CSV)"),
        _("Each pupil’s days of practice"),
        "practice.csv",
        partial(_csv, table="practice"),
    ),
    "stars": ExportKind(
        _("Stars (CSV)"),
        _("The stars that each pupil has earned"),
        "stars.csv",
        partial(_csv, table="stars"),
    ),
    "contests": ExportKind(
        _("Contests (CSV)"), _("Each side’s score and place"), "contests.csv", _contests
    ),
    "oneroster": ExportKind(
        "OneRoster 1.2",
        _GRADEBOOK,
        "oneroster-1.2.zip",
        partial(write_oneroster, version="1.2"),
        for_oneroster_1_2,
    ),
    "oneroster-1.1": ExportKind(
        "OneRoster 1.1",
        _GRADEBOOK,
        "oneroster-1.1.zip",
        partial(write_oneroster, version="1.1"),
        for_oneroster,
    ),
    "canvas": ExportKind("Canvas", _GRADEBOOK, "canvas.csv", write_canvas, for_canvas),
    "moodle": ExportKind("Moodle", _GRADEBOOK, "moodle.csv", write_moodle, for_moodle),
}
