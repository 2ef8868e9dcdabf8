"""The plans that a class's page and its lesson offer."""

from collections import Counter
from datetime import datetime, time

from competitions.pages.plans.finding import usable_plans
from competitions.plans.calendar import plan_of, planned_for
from competitions.plans.models import LessonPlan
from competitions.roster.models import SchoolClass, Staff

MOST_LISTED = 12


def still_to_teach(ours: SchoolClass) -> list[LessonPlan]:
    """The plans on today's calendar that no lesson has begun today, earliest first."""
    today = ours.school.today()
    plans = [plan_of(each) for each in planned_for(ours).filter(day=today)]
    midnight = datetime.combine(today, time(), ours.school.zone)
    lessons = ours.lessons.filter(started_at__gte=midnight, rehearsal=False) if plans else ()
    begun, left = Counter(key for each in lessons for key in each.plans_begun), []
    for plan in plans:
        begun[plan.key] -= 1
        if begun[plan.key] < 0 and plan.steps:
            left.append(plan)
    return left


def latest_plans(staff: Staff) -> list[LessonPlan]:
    return list(usable_plans(staff).order_by("-changed_at")[:MOST_LISTED])
