"""Storing, copying and deleting plans."""

from collections.abc import Sequence

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from competitions.plans.models import LONGEST_NAME, MOST_PLANS, LessonPlan, PlannedLesson
from competitions.plans.steps import PlanStep
from competitions.roster.models import Staff
from competitions.web.errors import Cannot


def new_plan(
    author: Staff, name: str, minutes: int, steps: Sequence[PlanStep], shared: bool = False
) -> LessonPlan:
    if author.lesson_plans.count() >= MOST_PLANS:
        text = _("You can keep at most %(most)s plans. Delete some first.")
        raise Cannot(text % {"most": MOST_PLANS})
    return author.lesson_plans.create(
        school=author.school,
        name=name[:LONGEST_NAME],
        minutes=minutes,
        steps=msgspec.to_builtins(steps),
        shared=shared,
    )


def copy_plan(plan: LessonPlan, to: Staff) -> LessonPlan:
    """Copies the plan, adding a number to its name if `to` already has a plan of that name."""
    name, number = plan.name, 1
    taken = set(to.lesson_plans.values_list("name", flat=True))
    while name in taken:
        number += 1
        ending = f" ({number})"
        name = plan.name[: LONGEST_NAME - len(ending)] + ending
    return new_plan(to, name, plan.minutes, plan.plan_steps)


def may_delete(plan: LessonPlan, staff: Staff) -> bool:
    """Only the author may, or an administrator once the author's account is closed."""
    if plan.ready_key:
        return False
    return plan.author_id == staff.pk or (staff.is_administrator and not plan.author.is_active)


def coming_lessons(plan: LessonPlan) -> QuerySet[PlannedLesson]:
    return plan.planned_lessons.filter(day__gte=plan.school.today(), school_class__closed_on=None)


@transaction.atomic
def delete_plan(plan: LessonPlan) -> None:
    """Deletes the plan. A colleague who planned it for a coming day gets a copy for that lesson."""
    theirs = coming_lessons(plan).exclude(planned_by=plan.author)
    for colleague in Staff.objects.filter(pk__in=theirs.values("planned_by")):
        # This may take them past MOST_PLANS, which is better than losing the lesson.
        copy = colleague.lesson_plans.create(
            school=plan.school, name=plan.name, minutes=plan.minutes, steps=plan.steps
        )
        plan.planned_lessons.filter(planned_by=colleague).update(plan=copy)
    plan.delete()
