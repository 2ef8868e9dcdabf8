"""Accuracy and time, by pupil and operation. Winning a round has no part in it."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from statistics import median
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from competitions.reports import evidence as e
from competitions.roster.models import Pupil
from competitions.skills.findings import Finding, Grounds
from games.registry import CHECKS


class Operation(NamedTuple):
    name: str
    """The name that exports and the API use."""
    label: StrOrPromise


OPERATIONS = {
    ">": Operation("comparison", _("Comparing")),
    "+": Operation("addition", _("Adding")),
    "-": Operation("subtraction", _("Subtracting")),
    "*": Operation("multiplication", _("Multiplying")),
    "/": Operation("division", _("Dividing")),
    "^": Operation("powers", _("Powers")),
    "r": Operation("roots", _("Roots")),
}


@dataclass
class Tally(Grounds):
    hinted: int = 0
    """How many answers were hinted. They are in none of the other figures."""
    right_ms: list[int] = field(default_factory=list)
    """The times of right answers in games only.

    A check's times have no search of a hand in them.
    """

    @property
    def percent(self) -> int | None:
        return self.score.percent

    @property
    def seconds(self) -> float | None:
        """The median time to a right answer."""
        return round(median(self.right_ms) / 1000, 1) if self.right_ms else None

    @property
    def level(self) -> str:
        return self.state


@dataclass
class ArithmeticRow:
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
    whole_class: ArithmeticRow
    pupils: list[ArithmeticRow]


def arithmetic(evidence: e.Evidence) -> Report:
    def blank(pupil: Pupil | None, class_size: int = 0) -> ArithmeticRow:
        tally = partial(Tally, class_size=class_size, trusts_shared=evidence.trusts_shared)
        return ArithmeticRow(
            pupil, tally(), defaultdict(tally), evidence.needs(pupil.pk) if pupil else []
        )

    lines = {pupil.pk: blank(pupil) for pupil in e.pupils_in(evidence)}
    whole_class = blank(None, evidence.class_size)

    def tallies(pupil: int, operations: str, lead: bool) -> list[tuple[Tally, bool]]:
        """The tallies to update, each with whether to count the answer.

        A shared answer is stored for each child, but the class counts only the `lead` copy.
        """
        theirs = [(each, True) for each in lines[pupil].tallies(operations)]
        return theirs + [(each, lead) for each in whole_class.tallies(operations)]

    columns = (e.PUPIL, e.OPERATIONS, e.LEAD, e.CORRECT, e.SHARED, e.HINTED, e.SLIP)
    for kind, times in e.count(evidence.everything, *columns).items():
        pupil, operations, lead, correct, shared, hinted, slip = kind
        for tally, counts in tallies(pupil, operations, lead):
            if hinted:
                tally.hinted += times * counts
            else:
                tally.add(pupil, correct, shared, slip, times * counts)
    timed = defaultdict(list)
    for row in evidence.own:
        if row.correct and row.game not in CHECKS:
            timed[row.pupil, row.operations, row.lead].append(row.ms)
    for key, spent in timed.items():
        for tally, counts in tallies(*key):
            tally.right_ms += spent if counts else []
    signs = [sign for sign in OPERATIONS if sign in whole_class.by_operation]
    return Report(signs, whole_class, list(lines.values()))
