"""Putting plans on a class's calendar."""

from collections.abc import Iterable
from datetime import date, time, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from competitions.plans.models import MOST_PLANNED, LessonPlan, PlannedLesson
from competitions.plans.ready import HalfTerm, ready_plan
from competitions.roster.models import School, SchoolClass, Staff
from competitions.web.errors import Cannot

WEEKS_AHEAD = 52


def planned_in(classes: Iterable[SchoolClass]) -> QuerySet[PlannedLesson]:
    """The classes' planned lessons. A closed class's are hidden, and return if it is reopened."""
    lessons = PlannedLesson.objects.filter(school_class__in=classes, school_class__closed_on=None)
    return lessons.select_related("plan", "school_class__school")


def planned_for(school_class: SchoolClass) -> QuerySet[PlannedLesson]:
    return planned_in([school_class])


def coming_in(school_class: SchoolClass) -> QuerySet[PlannedLesson]:
    return planned_for(school_class).filter(day__gte=school_class.school.today())


def plan_of(lesson: PlannedLesson) -> LessonPlan:
    plan = lesson.plan or ready_plan(lesson.ready_key)
    assert plan is not None
    return plan


def put_on_day(
    plan: LessonPlan, school_class: SchoolClass, day: date, at: time | None, by: Staff
) -> PlannedLesson:
    """Adds the plan to the calendar, or returns the entry that already has that day and time."""
    which = {"ready_key": plan.ready_key} if plan.ready_key else {"plan": plan}
    lessons = school_class.planned_lessons
    if same := lessons.filter(day=day, time=at, **which).first():
        return same
    if lessons.count() >= MOST_PLANNED:
        text = _("A class’s calendar holds at most %(most)s lessons. Remove some first.")
        raise Cannot(text % {"most": MOST_PLANNED})
    return lessons.create(day=day, time=at, planned_by=by, **which)


def move(lesson: PlannedLesson, day: date, at: time | None) -> None:
    if (day, at) != (lesson.day, lesson.time):
        lesson.day, lesson.time, lesson.sequence = day, at, lesson.sequence + 1
        lesson.save(update_fields=["day", "time", "sequence"])


def school_weeks(school: School, first: date) -> list[date]:
    """`first` and the same weekday of each later week, skipping holidays."""
    holidays = list(school.holidays.filter(last_day__gte=first))
    days = (first + timedelta(weeks=n) for n in range(WEEKS_AHEAD))
    return [day for day in days if not any(each.covers(day) for each in holidays)]


@transaction.atomic
def lay_out(
    half_term: HalfTerm, school_class: SchoolClass, first: date, at: time | None, by: Staff
) -> list[date]:
    """Plans one lesson a week from `first`.

    A week that is already planned is moved, not doubled.
    """
    plans = half_term.plans()
    days = school_weeks(school_class.school, first)[: len(plans)]
    if len(days) < len(plans):
        raise Cannot(_("The holidays leave too few weeks after that day. Choose another."))
    coming = coming_in(school_class)
    for plan, day in zip(plans, days, strict=True):
        if lesson := coming.filter(ready_key=plan.ready_key).first():
            move(lesson, day, at)
        else:
            put_on_day(plan, school_class, day, at, by)
    return days
