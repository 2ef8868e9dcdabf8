"""Children as another system tells them apart: by their ids, with one row each.

A pupil who has moved between the chosen classes has one row, with their answers in all of them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from competitions.exports.marks import members
from competitions.roster.models import Pupil, SchoolClass
from competitions.sheets.cells import Id
from competitions.sheets.formulas import id_would_run

_IDS = ("canvas_id", "source_id", "login")


@dataclass(eq=False)
class Learner:
    pupil: Pupil
    ids: dict[str, str]
    """The ids that they have, by `Pupil` field name."""
    records: set[int] = field(default_factory=set)
    """The ids of their `Pupil` rows: more than one if duplicates have not been merged."""
    classes: list[SchoolClass] = field(default_factory=list)
    shared: set[str] = field(default_factory=set)
    """The kinds of id that another child in the file has too."""

    def cell(self, kind: str) -> Id:
        """Empty for a shared id, under which one child would get the other's marks."""
        return Id("" if kind in self.shared else self.ids.get(kind, ""))

    def known_by(self, kind: str) -> bool:
        return bool(self.cell(kind)) and not id_would_run(self.cell(kind))


def learners_in(classes: Iterable[SchoolClass]) -> list[Learner]:
    """The children of these classes, each listed once, under their first class."""
    learners: list[Learner] = []
    by_name: dict[str, list[Learner]] = defaultdict(list)
    for ours in classes:
        for pupil in members(ours):
            ids = {kind: getattr(pupil, kind) for kind in _IDS if getattr(pupil, kind)}
            namesakes = by_name[pupil.name.casefold()]
            known = (each for each in namesakes if pupil.pk in each.records)
            alike = (each for each in namesakes if _agree(each.ids, ids))
            if not (learner := next(known, None) or next(alike, None)):
                learner = Learner(pupil, ids)
                learners.append(learner)
                namesakes.append(learner)
            learner.ids |= ids
            learner.records.add(pupil.pk)
            if ours not in learner.classes:
                learner.classes.append(ours)
    uses = Counter(_compared(*pair) for each in learners for pair in each.ids.items())
    for each in learners:
        each.shared = {kind for kind, text in each.ids.items() if uses[_compared(kind, text)] > 1}
    return learners


def _compared(kind: str, text: str) -> tuple[str, str]:
    """An id's comparison key. Ids are case-sensitive, and usernames are not."""
    return kind, text.casefold() if kind == "login" else text


def _agree(ours: dict[str, str], theirs: dict[str, str]) -> bool:
    """Two records with one name are one child if they have an id in common, and none differs."""
    both = ours.keys() & theirs.keys()
    return bool(both) and all(_compared(k, ours[k]) == _compared(k, theirs[k]) for k in both)
