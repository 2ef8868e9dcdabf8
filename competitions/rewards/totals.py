"""How many stars a child or a class has earned. Spending is not taken off."""

from collections.abc import Iterable
from datetime import date, datetime

from django.db.models import Q, Sum

from competitions.matches.models import Attempt
from competitions.rewards.bank_models import PupilBank
from competitions.roster.models import SchoolClass

COUNTS = Q(correct=True, voided=False)
"""The attempts whose `stars` have been earned."""


def earned(pupil_ids: Iterable[int]) -> dict[int, int]:
    """For each of them, in all their classes and years."""
    totals = dict.fromkeys(pupil_ids, 0)
    answers = Attempt.objects.filter(COUNTS, pupil__in=totals).values_list("pupil")
    banked = PupilBank.objects.filter(pupil__in=totals).values_list("pupil", "stars")
    # One statement, so that stars on their way to the bank are seen exactly once.
    for pupil, stars in answers.annotate(total=Sum("stars")).union(banked, all=True):
        totals[pupil] += stars
    return totals


def earned_in(school_class: SchoolClass, since: date | datetime) -> int:
    """From this day or instant on, by whoever was in the class at the time.

    Banked stars have no time of day, so those of the first day all count.
    """
    day = school_class.school.day_of(since) if isinstance(since, datetime) else since
    answers = Attempt.objects.filter(COUNTS, school_class=school_class, day__gte=day, stars__gt=0)
    if isinstance(since, datetime):
        answers = answers.filter(at__gte=since)
    banked = school_class.banks.filter(day__gte=day)
    ours, theirs = (
        rows.values("school_class").annotate(total=Sum("stars")).values_list("total")
        for rows in (answers, banked)
    )
    return sum(total for (total,) in ours.union(theirs, all=True))
