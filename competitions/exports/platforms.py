"""The gradebook as Canvas and Moodle take it: a row for each pupil, and a column for each item."""

from collections.abc import Iterator
from itertools import chain
from typing import IO

from competitions.exports.marks import FULL_MARKS, Item, items_in, marks_in, members
from competitions.exports.scope import Scope
from competitions.jobs.running import Progress
from competitions.roster.models import Pupil, SchoolClass
from competitions.sheets.cells import Cell
from competitions.sheets.csv_file import write_csv

CANVAS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
MOODLE = ("First name", "Last name", "ID number", "Username")


def write_canvas(out: IO[bytes], scope: Scope, progress: Progress) -> int:
    items = items_in(scope)
    possible: list[Cell] = [
        "Points Possible",
        *[""] * (len(CANVAS) - 1),
        *[FULL_MARKS] * len(items),
    ]
    rows = (
        # Any number but Canvas's own in `ID` would give the marks to another child.
        [
            ", ".join(filter(None, (p.family, p.given))),
            p.canvas_id,
            p.source_id,
            p.login,
            c.name,
            *m,
        ]
        for c, p, m in _lines(scope, items, progress, excused="EX")
    )
    header = [*CANVAS, *(each.title(scope) for each in items)]
    return write_csv(out, header, chain([possible], rows)) - 1


def write_moodle(out: IO[bytes], scope: Scope, progress: Progress) -> int:
    items = items_in(scope)
    rows = (
        [pupil.given, pupil.family, pupil.source_id, pupil.login, *marks]
        for _class, pupil, marks in _lines(scope, items, progress, excused="")
    )
    return write_csv(out, [*MOODLE, *(each.title(scope) for each in items)], rows)


def _lines(
    scope: Scope, items: list[Item], progress: Progress, excused: str
) -> Iterator[tuple[SchoolClass, Pupil, list[Cell]]]:
    for place, period in enumerate(scope.periods):
        progress(place / len(scope.classes))
        marks = marks_in(period)
        for pupil in members(period.school_class):
            theirs: dict[Item, Cell] = {
                item: given[pupil.pk].score.percent if pupil.pk in given else excused
                for item, given in marks.items()
            }
            yield period.school_class, pupil, [theirs.get(item) for item in items]
