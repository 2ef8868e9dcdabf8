"""Accuracy and time, by pupil and operation. Winning a round has no part in it."""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import median

from django.utils.translation import gettext_lazy as _

from competitions.reports.period import Period
from competitions.roster.models import Pupil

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
SECURE_PERCENT = 80


@dataclass
class Tally:
    answers: int = 0
    shared: int = 0
    right_ms: list[int] = field(default_factory=list)
    hinted: int = 0
    """Answers that had help. They are in none of the other figures."""

    def add(self, correct: bool, shared: bool, ms: int, hinted: bool) -> None:
        if hinted:
            self.hinted += 1
            return
        self.answers += 1
        self.shared += shared
        if correct:
            self.right_ms.append(ms)

    @property
    def right(self) -> int:
        return len(self.right_ms)

    @property
    def percent(self) -> int | None:
        return (200 * self.right + self.answers) // (2 * self.answers) if self.answers else None

    @property
    def seconds(self) -> float | None:
        """The median time to a right answer."""
        return round(median(self.right_ms) / 1000, 1) if self.right_ms else None

    @property
    def level(self) -> str:
        if self.answers < ENOUGH_ANSWERS:
            return "few" if self.answers else "none"
        return "secure" if (self.percent or 0) >= SECURE_PERCENT else "needs-work"


@dataclass
class Line:
    """An answer counts once in `overall`, and once under each operation that it used."""

    pupil: Pupil | None
    overall: Tally = field(default_factory=Tally)
    by_operation: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))

    def add(self, operations: str, correct: bool, shared: bool, ms: int, hinted: bool) -> None:
        for tally in (self.overall, *(self.by_operation[sign] for sign in operations)):
            tally.add(correct, shared, ms, hinted)


@dataclass(frozen=True)
class Report:
    operations: list[str]
    whole_class: Line
    pupils: list[Line]


def arithmetic(period: Period) -> Report:
    lines: dict[int, Line] = defaultdict(lambda: Line(None))
    whole_class, counted = Line(None), set()
    columns = ("pupil", "seat", "seq", "operations", "correct", "shared", "ms", "hinted")
    attempts = period.attempts().filter(subject="arithmetic")
    for pupil, seat, seq, *attempt in attempts.values_list(*columns).iterator():
        lines[pupil].add(*attempt)
        # A pair's answer is stored for each of them, but the class gave it once.
        if (seat, seq) not in counted:
            counted.add((seat, seq))
            whole_class.add(*attempt)
    enrolled = period.school_class.enrolled().values_list("pupil", flat=True)
    pupils = Pupil.objects.filter(pk__in={*lines, *enrolled})
    for each in pupils:
        lines[each.pk].pupil = each
    return Report(
        [sign for sign in OPERATIONS if sign in whole_class.by_operation],
        whole_class,
        [lines[each.pk] for each in sorted(pupils, key=lambda p: (p.name.casefold(), p.pk))],
    )
