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
    """Each pupil's total, over all their classes and years."""
    totals = dict.fromkeys(pupil_ids, 0)
    answers = Attempt.objects.filter(COUNTS, pupil__in=totals).values_list("pupil")
    banked = PupilBank.objects.filter(pupil__in=totals).values_list("pupil", "stars")
    # One SQL statement, so that stars being banked right now are counted exactly once.
    for pupil, stars in answers.annotate(total=Sum("stars")).union(banked, all=True):
        totals[pupil] += stars
    return totals


def earned_in(school_class: SchoolClass, since: date | datetime) -> int:
    """The stars earned in the class since a day or an instant, by whoever was in it then.

    Banked stars have no time of day, so all of the first day's count.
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
