"""A class's Plans tab, and the page of one plan."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from competitions.lessons.access import get_lesson
from competitions.pages.plans.calendar import say_when
from competitions.pages.plans.finding import plan_by_key
from competitions.pages.plans.forms import DayForm
from competitions.pages.plans.outline import Outline
from competitions.pages.shortlist import last_lessons
from competitions.plans.calendar import coming_in, put_on_day
from competitions.plans.keeping import coming_lessons, copy_plan, delete_plan, may_delete, new_plan
from competitions.plans.models import LONGEST_MINUTES, MOST_STEPS, LessonPlan
from competitions.plans.ready import HALF_TERMS, spelling_week
from competitions.plans.ready.weeks import length_of
from competitions.plans.repeating import steps_of
from competitions.roster.access import get_class_to_lead, get_current_class, leader_of, staff_of
from competitions.roster.models import SchoolClass, Staff
from competitions.roster.models.classes import Grade
from competitions.saving.edits import ShownValue, fact, is_stale
from competitions.web.errors import Cannot
from competitions.web.parameters import page_of

SHARED_A_PAGE = 30
COMING_IN_SIGHT = 4
TAUGHT_IN_SIGHT = 3


@require_safe
def plans(request: HttpRequest, class_id: int) -> HttpResponse:
    ours, staff = get_class_to_lead(request, class_id), leader_of(request)
    grade = request.GET.get("grade")
    grade = grade if grade in Grade.values else ours.grade
    coming = list(coming_in(ours))
    taught = last_lessons(ours.pk).select_related("school_class")[:TAUGHT_IN_SIGHT]
    context = {
        "school_class": ours,
        "today": ours.school.today(),
        "coming": coming[:COMING_IN_SIGHT],
        "later": coming[COMING_IN_SIGHT:],
        "mine": staff.lesson_plans.order_by("-changed_at", "pk"),
        "page": page_of(request, _shared_with(staff), SHARED_A_PAGE),
        "taught": [] if staff.is_supply else [(each, steps_of(each)) for each in taught],
        "grade": grade,
        "grades": Grade.choices,
        "spelling_week": spelling_week(grade),
        "half_terms": [each for each in HALF_TERMS.values() if each.grade == grade],
    }
    return render(request, "plans/plans.html", context)


def _shared_with(staff: Staff) -> QuerySet[LessonPlan]:
    shared = staff.school.lesson_plans.filter(shared=True).exclude(author=staff)
    shared = shared.select_related("author").order_by("name", "pk")
    return shared.none() if staff.is_supply else shared


@require_http_methods(["GET", "POST"])
def plan(request: HttpRequest, class_id: int, key: str) -> HttpResponse:
    """A supply teacher may read it and teach it, and no more."""
    posting = request.method == "POST"
    ours = (get_current_class if posting else get_class_to_lead)(request, class_id)
    staff = leader_of(request)
    found = plan_by_key(staff, key)
    form = DayForm(ours.school, request.POST if "put" in request.POST else None)
    try:
        if "copy" in request.POST:
            copy = copy_plan(found, staff)
            messages.success(request, _("This is your own copy. Change whatever you like."))
            return redirect("edit-plan", ours.pk, copy.pk)
        if "delete" in request.POST:
            return _delete(request, ours, found)
        if form.is_valid():
            day, at = form.cleaned_data["day"], form.cleaned_data["time"]
            say_when(request, put_on_day(found, ours, day, at, staff))
            return redirect("plans", ours.pk)
    except Cannot as error:
        messages.warning(request, str(error))
    outline, deletable = Outline(ours), may_delete(found, staff)
    context = {
        "school_class": ours,
        "plan": found,
        "lines": [outline.line(step) for step in found.plan_steps],
        "form": form,
        "days": [each for each in coming_in(ours) if each.plan_key == found.key],
        "deletable": deletable,
        "shown": deletable and _shown(found),
        "lost": deletable and coming_lessons(found).filter(planned_by=found.author).count(),
    }
    return render(request, "plans/plan.html", context)


def _shown(plan: LessonPlan) -> dict[str, ShownValue]:
    lessons = coming_lessons(plan).filter(planned_by=plan.author).values_list("pk", flat=True)
    return {"plan": fact(plan.name, plan.changed_at.timestamp(), *lessons)}


def _delete(request: HttpRequest, ours: SchoolClass, plan: LessonPlan) -> HttpResponse:
    if not may_delete(plan, staff_of(request)):
        raise Http404
    if is_stale(request, _shown(plan)):
        return redirect("plan", ours.pk, plan.key)
    delete_plan(plan)
    messages.success(request, _("%(name)s has been deleted.") % {"name": plan.name})
    return redirect("plans", ours.pk)


@require_POST
def save_lesson(request: HttpRequest, lesson_id: int) -> HttpResponse:
    """Keeps what was taught as a plan, and opens it to be named."""
    staff, lesson = staff_of(request), get_lesson(request, lesson_id)
    if lesson.school_class_id is None:
        raise Http404
    ours, steps = get_current_class(request, lesson.school_class_id), steps_of(lesson)
    day = date_format(ours.school.day_of(lesson.started_at), "MONTH_DAY_FORMAT")
    name = _("The lesson of %(day)s") % {"day": day}
    kept = steps[:MOST_STEPS]
    try:
        if not steps:
            raise Cannot(_("Nothing was played in that lesson, so there is nothing to keep."))
        named = staff.lesson_plans.filter(name=name)
        plan = next((each for each in named if each.plan_steps == kept), None)
        plan = plan or new_plan(staff, name, min(length_of(kept), LONGEST_MINUTES), kept)
    except Cannot as error:
        messages.warning(request, str(error))
        return redirect("plans", ours.pk)
    messages.success(request, _("That lesson is now one of your plans."))
    if kept != steps:
        messages.warning(request, _("A plan has at most %(most)s steps.") % {"most": MOST_STEPS})
    return redirect("edit-plan", ours.pk, plan.pk)
