"""Who may use which plan. One that is out of someone's reach is a 404."""

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from competitions.plans.models import LessonPlan, PlannedLesson
from competitions.plans.ready import ready_plan
from competitions.roster.access import classes_of
from competitions.roster.models import Staff


def usable_plans(staff: Staff) -> QuerySet[LessonPlan]:
    """This adult's own plans, shared ones, and any on the calendar of a class that they lead.

    A supply teacher gets only those on the calendar, which is how a teacher leaves them a lesson.
    """
    planned = PlannedLesson.objects.filter(school_class__in=classes_of(staff).current())
    theirs = Q(pk__in=planned.values("plan"))
    if not staff.is_supply:
        theirs |= Q(author=staff) | Q(shared=True)
    return LessonPlan.objects.filter(theirs, school=staff.school_id).select_related("author")


def plan_by_key(staff: Staff, key: str) -> LessonPlan:
    """The plan whose `key` this is. A ready plan is not stored, so it has no `pk` or `author`."""
    if ready := ready_plan(key):
        return ready
    if not (key.isdecimal() and len(key) < 19):
        raise Http404
    return get_object_or_404(usable_plans(staff), pk=int(key))
