"""The record as a gradebook: a mark for each pupil, day and subject.

A mark is the share of answers that were right. Places and points are no measure of learning.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from competitions.exports.scope import ExportScope
from competitions.matches.models import Attempt
from competitions.reports.period import Period
from competitions.roster.models import Pupil, SchoolClass
from competitions.roster.names import class_list
from competitions.skills.findings import Score
from competitions.skills.items import BLOCKED, NOT_KNOWN
from games.registry import CHECKS

SUBJECTS = ("arithmetic", "spelling")
FULL_MARKS = 100


class Item(NamedTuple):
    day: date
    subject: str

    def title(self, scope: ExportScope) -> str:
        """The same in every export, since Canvas and Moodle know a column by it.

        It has no words of the user's: Canvas silently drops a column called, say, "Final Score".
        """
        part = f" tournament {scope.tournament.pk}" if scope.tournament else ""
        return f"oyclass{part} {self.subject} {self.day.isoformat()}"


class GradebookMark(NamedTuple):
    score: Score
    shared: int
    not_known: int = 0


def together(marks: Iterable[GradebookMark]) -> GradebookMark:
    """One child's mark for all the answers behind these."""
    counts = ((*each.score, each.shared, each.not_known) for each in marks)
    right, given, shared, not_known = map(sum, zip(*counts, strict=True))
    return GradebookMark(Score(right, given), shared, not_known)


def _marked(period: Period) -> QuerySet[Attempt]:
    """The answers that count. Not those from home, where somebody may have helped."""
    unhelped = period.attempts().filter(subject__in=SUBJECTS, hinted=False, at_home=False)
    return unhelped.exclude(slip=BLOCKED)


def items_in(scope: ExportScope) -> list[Item]:
    days = (_marked(each).values_list("day", "subject").distinct() for each in scope.periods)
    return sorted({Item(*row) for rows in days for row in rows})


def marks_in(period: Period) -> dict[Item, dict[int, GradebookMark]]:
    """By item, oldest first, and then by pupil. A pupil with no mark is excused."""
    counts = (
        _marked(period)
        .values_list("day", "subject", "pupil")
        .annotate(
            right=Count("day", filter=Q(correct=True)),
            given=Count("day"),
            together=Count("day", filter=Q(shared=True)),
            not_known=Count("day", filter=Q(reason=NOT_KNOWN)),
        )
    )
    marks: dict[Item, dict[int, GradebookMark]] = defaultdict(dict)
    for day, subject, pupil, right, given, shared, not_known in counts:
        marks[Item(day, subject)][pupil] = GradebookMark(Score(right, given), shared, not_known)
    return dict(sorted(marks.items()))


def not_known_in(scope: ExportScope) -> int:
    """How often "I don't know" lowered a mark."""
    return sum(
        _marked(each).filter(game__in=CHECKS, correct=False, reason=NOT_KNOWN).count()
        for each in scope.periods
    )


def members(school_class: SchoolClass) -> list[Pupil]:
    """The class as it is, or as it ended its year. The other system has dropped those who left."""
    pupils = class_list(school_class)
    return sorted(pupils, key=lambda each: (each.family.casefold(), each.given.casefold(), each.pk))
