"""A child's practice days and test scores, for their family's page. Missed days are not counted."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from django.db.models import Count, Q, Sum

from competitions.practice.days import whole_minutes
from competitions.practice.models import PracticeStep
from competitions.reports.period import Period
from competitions.reports.spelling_tests import DatedScore, scores_of
from competitions.reports.tables_scores import TablesScore, tables_scores

MOST_SCORES = 6


@dataclass
class OwnWork:
    days: int = 0
    days_at_home: int = 0
    minutes: int = 0
    spelling_tests: list[DatedScore] = field(default_factory=list)
    tables_checks: list[TablesScore] = field(default_factory=list)


def own_work(period: Period, pupils: Sequence[int]) -> dict[int, OwnWork]:
    """By pupil. It is empty when the period is a lesson or a tournament, which has no dates."""
    found = {pupil: OwnWork() for pupil in pupils}
    span, ours = period.span, period.school_class
    if not span.days and (span.lesson or span.tournament):
        return found
    first, last = span.days or (date.min, date.max)
    steps = PracticeStep.objects.filter(
        session__school_class=ours,
        session__pupil__in=pupils,
        session__day__range=(first, last),
        seconds__gt=0,
    )
    steps = steps.filter(session__at_home=False) if period.school_only else steps
    totals = steps.values_list("session__pupil").annotate(
        days=Count("session__day", distinct=True),
        at_home=Count("session__day", distinct=True, filter=Q(session__at_home=True)),
        played=Sum("seconds"),
    )
    for pupil, days, at_home, seconds in totals:
        found[pupil] = OwnWork(days, at_home, whole_minutes(seconds))
    for pupil, tests in scores_of(pupils, ours).items():
        found[pupil].spelling_tests = [t for t in tests if first <= t[0] <= last][-MOST_SCORES:]
    for pupil, checks in tables_scores(ours, pupils).items():
        found[pupil].tables_checks = [c for c in checks if first <= c.day <= last][-MOST_SCORES:]
    return found
