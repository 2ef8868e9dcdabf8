"""Accuracy and time, by pupil and operation. Winning a round has no part in it."""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import median

from django.utils.translation import gettext_lazy as _

from competitions.reports import evidence as e
from competitions.roster.models import Pupil
from competitions.skills.findings import Finding, Score
from games.registry import CHECKS

OPERATIONS = {
    ">": ("comparison", _("Comparing")),
    "+": ("addition", _("Adding")),
    "-": ("subtraction", _("Subtracting")),
    "*": ("multiplication", _("Multiplying")),
    "/": ("division", _("Dividing")),
    "^": ("powers", _("Powers")),
    "r": ("roots", _("Roots")),
}
ENOUGH_ANSWERS = 5


@dataclass
class Tally:
    answers: int = 0
    right: int = 0
    shared: int = 0
    hinted: int = 0
    """Answers that had help. They are in none of the other figures."""
    right_ms: list[int] = field(default_factory=list)
    """From games alone, since a check times something else."""

    @property
    def percent(self) -> int | None:
        return Score(self.right, self.answers).percent

    @property
    def seconds(self) -> float | None:
        """The median time to a right answer."""
        return round(median(self.right_ms) / 1000, 1) if self.right_ms else None

    @property
    def level(self) -> str:
        return Score(self.right, self.answers).state(ENOUGH_ANSWERS)


@dataclass
class Line:
    """An answer counts once in `overall`, and once under each operation that it used."""

    pupil: Pupil | None
    overall: Tally = field(default_factory=Tally)
    by_operation: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    needs: list[Finding] = field(default_factory=list)

    def tallies(self, operations: str) -> list[Tally]:
        return [self.overall, *(self.by_operation[sign] for sign in operations)]


@dataclass(frozen=True)
class Report:
    operations: list[str]
    whole_class: Line
    pupils: list[Line]


def arithmetic(evidence: e.Evidence) -> Report:
    lines = {p.pk: Line(p, needs=evidence.needs(p.pk)) for p in e.pupils_in(evidence)}
    whole_class = Line(None)

    def tallies(pupil: int, operations: str, lead: bool) -> list[Tally]:
        # A pair's answer is stored for each of them, but the class gave it once.
        return lines[pupil].tallies(operations) + whole_class.tallies(operations) * lead

    columns = (e.PUPIL, e.OPERATIONS, e.LEAD, e.CORRECT, e.SHARED, e.HINTED)
    for (*whose, correct, shared, hinted), times in e.count(evidence.everything, *columns).items():
        for tally in tallies(*whose):
            if hinted:
                tally.hinted += times
            else:
                tally.answers += times
                tally.right += correct * times
                tally.shared += shared * times
    timed = defaultdict(list)
    for row in evidence.own:
        if row[e.CORRECT] and row[e.GAME] not in CHECKS:
            timed[row[e.PUPIL], row[e.OPERATIONS], row[e.LEAD]].append(row[e.MS])
    for key, spent in timed.items():
        for tally in tallies(*key):
            tally.right_ms += spent
    signs = [sign for sign in OPERATIONS if sign in whole_class.by_operation]
    return Report(signs, whole_class, list(lines.values()))
