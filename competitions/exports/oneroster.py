"""The OneRoster gradebook, as a zip of CSV files.

It is a delta: a bulk file would tell the receiver to retire every mark that is not in it.

Its manifest lists every file of the standard, absent ones too. The files have no byte order mark
and no pupils' names.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils import timezone

from competitions.exports.learners import Learner, learners_in
from competitions.exports.marks import (
    FULL_MARKS,
    SUBJECTS,
    Item,
    items_in,
    marks_in,
    members,
    together,
)
from competitions.exports.scope import ExportScope
from competitions.jobs.running import Progress
from competitions.roster.models import SchoolClass
from competitions.roster.source_terms import term_on, terms_of
from competitions.sheets.cells import Cell, Id
from competitions.sheets.csv_file import write_csv

Record = dict[str, Cell]

_FILES = {
    "1.1": "academicSessions categories classes classResources courses courseResources "
    "demographics enrollments lineItems orgs resources results users",
    "1.2": "academicSessions categories classes classResources courses courseResources "
    "demographics enrollments lineItemLearningObjectiveIds lineItems lineItemScoreScales orgs "
    "resources resultLearningObjectiveIds results resultScoreScales roles scoreScales "
    "userProfiles userResources users",
}
_ITEM = "title description assignDate dueDate classSourcedId categorySourcedId"
_RESULT = "lineItemSourcedId studentSourcedId scoreStatus score scoreDate comment"
COLUMNS = {
    "1.1": {
        "categories": "title",
        "lineItems": f"{_ITEM} gradingPeriodSourcedId resultValueMin resultValueMax",
        "results": _RESULT,
    },
    "1.2": {
        "categories": "title weight",
        "lineItems": f"{_ITEM} academicSessionSourcedId resultValueMin resultValueMax "
        "schoolSourcedId",
        "results": f"{_RESULT} textScore classSourcedId inProgress incomplete late missing",
    },
}


def write_oneroster(out: IO[bytes], scope: ExportScope, progress: Progress, version: str) -> int:
    stamp = timezone.now().isoformat(timespec="milliseconds").replace("+00:00", "Z")
    every = {"status": "active", "dateLastModified": stamp}
    gradebook = _Gradebook(scope)
    files = {
        "categories": gradebook.categories(),
        "lineItems": gradebook.line_items(),
        # In 1.1 every result must have a score.
        "results": gradebook.results(progress, with_excused=version != "1.1"),
    }
    counts = {}
    with ZipFile(out, "w", ZIP_DEFLATED) as package:
        for name, records in files.items():
            header = ["sourcedId", *every, *COLUMNS[version][name].split()]
            # The standard allows no file that has only a header.
            if first := list(islice(records, 1)):
                whole = (every | record for some in (first, records) for record in some)
                with package.open(f"{name}.csv", "w") as file:
                    rows = (list(map(record.get, header)) for record in whole)
                    counts[name] = write_csv(file, header, rows, mark=False)
        manifest = [
            ("manifest.version", "1.0"),
            ("oneroster.version", version),
            *((f"file.{n}", "delta" if n in counts else "absent") for n in _FILES[version].split()),
            ("source.systemName", "oyclass"),
            ("source.systemCode", gradebook.prefix),
        ]
        with package.open("manifest.csv", "w") as file:
            write_csv(file, ("propertyName", "value"), manifest, mark=False)
    return counts.get("results", 0)


class _Gradebook:
    """Its ids are the same in every export, so that sending marks again replaces them."""

    def __init__(self, scope: ExportScope) -> None:
        self.scope = scope
        self.prefix = f"oyclass-{scope.school.uid.hex[:12]}"

    def categories(self) -> Iterator[Record]:
        for subject in SUBJECTS:
            yield {"sourcedId": f"{self.prefix}-{subject}", "title": f"oyclass {subject}"}

    def line_items(self) -> Iterator[Record]:
        for ours in self.scope.classes:
            terms = terms_of(ours)
            for item in items_in(replace(self.scope, classes=[ours])):
                term = Id(term_on(terms, item.day) or f"{self.prefix}-term")
                yield {
                    "sourcedId": self._item_id(ours, item),
                    "title": item.title(self.scope),
                    "description": "Percent right, of the answers given without help",
                    "assignDate": item.day.isoformat(),
                    "dueDate": item.day.isoformat(),
                    "classSourcedId": self._class_id(ours),
                    "categorySourcedId": f"{self.prefix}-{item.subject}",
                    "gradingPeriodSourcedId": term,
                    "academicSessionSourcedId": term,
                    "resultValueMin": 0,
                    "resultValueMax": FULL_MARKS,
                    "schoolSourcedId": Id(ours.school_source_id or self.prefix),
                }

    def results(self, progress: Progress, with_excused: bool) -> Iterator[Record]:
        learners = learners_in(self.scope.classes)
        whose = {pk: each for each in learners for pk in each.records}
        for place, period in enumerate(self.scope.periods):
            progress(place / len(self.scope.classes))
            ours = period.school_class
            # A result's sourcedId uses the id of the child's `Pupil` row in this class.
            pupils = {whose[each.pk]: each.pk for each in members(ours) if each.pk in whose}
            for item, marks in marks_in(period).items():
                for learner, pk in pupils.items():
                    theirs = [marks[each] for each in learner.records if each in marks]
                    if not (theirs or with_excused):
                        continue
                    record: Record = {
                        "sourcedId": f"{self._item_id(ours, item)}-{pk}",
                        "lineItemSourcedId": self._item_id(ours, item),
                        "studentSourcedId": self._pupil_id(learner),
                        "scoreStatus": "exempt",
                        "scoreDate": item.day.isoformat(),
                        "classSourcedId": self._class_id(ours),
                    }
                    if theirs:
                        mark = together(theirs)
                        right, given = mark.score
                        record["scoreStatus"], record["score"] = "fully graded", mark.score.percent
                        record["comment"] = (
                            f"{right} of {given} right, {mark.shared} as shared work"
                            + f", {mark.not_known} answered I don't know" * bool(mark.not_known)
                        )
                    yield record

    def _pupil_id(self, learner: Learner) -> str:
        return learner.cell("source_id") or f"{self.prefix}-pupil-{learner.pupil.pk}"

    def _class_id(self, ours: SchoolClass) -> Id:
        return Id(ours.source_id or f"{self.prefix}-class-{ours.pk}")

    def _item_id(self, ours: SchoolClass, item: Item) -> str:
        part = f"-t{self.scope.tournament.pk}" if self.scope.tournament else ""
        return f"{self.prefix}-{ours.pk}{part}-{item.day.isoformat()}-{item.subject}"
