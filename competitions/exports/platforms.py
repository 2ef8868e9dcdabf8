"""The gradebook as Canvas and Moodle take it: a row for each pupil, and a column for each item.

Both let a pupil's later row replace an earlier one, so nobody may have two.

Canvas's `ID` is written only if a Canvas file gave it, since any other number would give the marks
to another child.
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import chain
from typing import IO

from competitions.exports.learners import Learner, learners_in
from competitions.exports.marks import FULL_MARKS, GradebookMark, Item, marks_in, together
from competitions.exports.scope import ExportScope
from competitions.jobs.running import Progress
from competitions.sheets.cells import Cell, Id
from competitions.sheets.csv_file import write_csv

CANVAS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
MOODLE = ("First name", "Last name", "ID number", "Username")
CANVAS_IDS = ("canvas_id", "source_id", "login")
"""Any number but Canvas's own in `ID` would give the marks to another child."""
MOODLE_IDS = {"source_id": "ID number", "login": "Username"}


def write_canvas(out: IO[bytes], scope: ExportScope, progress: Progress) -> int:
    learners = learners_in(scope.classes)
    titles, marks = _columns(scope, learners, progress, excused="EX")
    possible: list[Cell] = ["Points Possible", *[""] * (len(CANVAS) - 1)]
    possible += [FULL_MARKS] * len(titles)
    rows = (
        [canvas_name(each), *map(each.cell, CANVAS_IDS), _section(each), *marks(each)]
        for each in learners
    )
    return write_csv(out, [*CANVAS, *titles], chain([possible], rows)) - 1


def canvas_name(learner: Learner) -> Id:
    """Canvas matches on it when it knows none of the ids."""
    return Id(", ".join(filter(None, (learner.pupil.family, learner.pupil.given))))


def _section(learner: Learner) -> str:
    """The pupil's classes. Canvas ignores this column, and our own import splits it at "|"."""
    current = [each for each in learner.classes if not each.closed_on]
    return " | ".join(each.name for each in current or learner.classes)


def write_moodle(out: IO[bytes], scope: ExportScope, progress: Progress) -> int:
    learners = learners_in(scope.classes)
    titles, marks = _columns(scope, learners, progress, excused="")
    # Put rows with no id first. Some Moodle versions would give their marks to the child in the row
    # above, and at the top they stop the import instead.
    best = moodle_id(learners)
    learners.sort(key=lambda each: (each.known_by(best), all(map(each.known_by, MOODLE_IDS))))
    learners.sort(key=lambda each: any(map(each.cell, MOODLE_IDS)))
    rows = (
        [each.pupil.given, each.pupil.family, *map(each.cell, MOODLE_IDS), *marks(each)]
        for each in learners
    )
    return write_csv(out, [*MOODLE, *titles], rows)


def moodle_id(learners: list[Learner]) -> str:
    """Moodle matches on one column. This is the kind of id by which it would know the most."""
    return max(MOODLE_IDS, key=lambda kind: sum(each.known_by(kind) for each in learners))


def _columns(
    scope: ExportScope, learners: list[Learner], progress: Progress, excused: str
) -> tuple[list[str], Callable[[Learner], list[Cell]]]:
    """The mark columns' titles, and a function that gives one learner's cells."""
    whose = {pk: each for each in learners for pk in each.records}
    played: dict[Item, set[int]] = defaultdict(set)
    earned: dict[Learner, dict[Item, GradebookMark]] = defaultdict(dict)
    for place, period in enumerate(scope.periods):
        progress(place / len(scope.classes))
        for item, marks in marks_in(period).items():
            played[item].add(period.school_class.pk)
            # Includes marks from a class that the child has since left for another in the export.
            for pk in marks.keys() & whose.keys():
                theirs = earned[whose[pk]]
                theirs[item] = together([theirs[item], marks[pk]]) if item in theirs else marks[pk]
    items = sorted(played)

    def cells(learner: Learner) -> list[Cell]:
        theirs, classes = earned[learner], {each.pk for each in learner.classes}
        return [
            theirs[item].score.percent
            if item in theirs
            else (excused if classes & played[item] else None)
            for item in items
        ]

    return [each.title(scope) for each in items], cells
