"""The pages that move a planned lesson, and lay out a ready half-term."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.pages.plans.forms import DayForm
from competitions.pages.plans.outline import Outline
from competitions.plans.calendar import coming_in, lay_out, move, plan_of, planned_for
from competitions.plans.models import PlannedLesson
from competitions.plans.ready import HALF_TERMS
from competitions.roster.access import get_current_class, staff_of
from competitions.roster.models.classes import Grade
from competitions.saving.edits import Edit, fact, is_stale
from competitions.web.errors import Cannot


def say_when(request: HttpRequest, lesson: PlannedLesson) -> None:
    """Confirms the day. A holiday or a clash gets only a warning, since it may be intended."""
    day = f"{date_format(lesson.day, 'l')}, {date_format(lesson.day)}"
    words = {"name": plan_of(lesson).name, "day": day}
    messages.success(request, _("“%(name)s” is planned for %(day)s.") % words)
    ours = lesson.school_class
    on = ours.school.holidays.filter(first_day__lte=lesson.day, last_day__gte=lesson.day)
    if holiday := on.first():
        messages.warning(request, _("That day is in a holiday: %(name)s.") % {"name": holiday.name})
    others = ours.planned_lessons.filter(day=lesson.day, time=lesson.time).exclude(pk=lesson.pk)
    if lesson.time is not None and others.exists():
        messages.warning(request, _("This class has another lesson planned for that time."))


@require_http_methods(["GET", "POST"])
def planned_lesson(request: HttpRequest, class_id: int, planned_id: int) -> HttpResponse:
    ours = get_current_class(request, class_id)
    lesson = get_object_or_404(planned_for(ours), pk=planned_id)
    when = {"when": fact(_("the day of this lesson"), lesson.day, lesson.time)}
    if "remove" in request.POST:
        if is_stale(request, when):
            return redirect("planned-lesson", ours.pk, lesson.pk)
        lesson.delete()
        messages.success(request, _("That lesson is off the calendar. Its plan is kept."))
        return redirect("plans", ours.pk)
    stored = {"day": lesson.day, "time": lesson.time}
    form = DayForm(ours.school, request.POST or None, initial=stored)
    edit = Edit(request, form)
    if edit.is_valid():
        move(lesson, form.cleaned_data["day"], form.cleaned_data["time"])
        say_when(request, lesson)
        return redirect("plans", ours.pk)
    plan, outline = plan_of(lesson), Outline(ours)
    context = {
        "school_class": ours,
        "planned": lesson,
        "plan": plan,
        "lines": [outline.line(step) for step in plan.plan_steps],
        "form": form,
        "edit": edit,
        "when": when,
    }
    return render(request, "plans/planned.html", context)


@require_http_methods(["GET", "POST"])
def half_term(request: HttpRequest, class_id: int, half_term: str) -> HttpResponse:
    ours = get_current_class(request, class_id)
    if (course := HALF_TERMS.get(half_term)) is None:
        raise Http404
    form = DayForm(ours.school, request.POST or None)
    form.fields["day"].label = _("Day of the first lesson")
    plans = course.plans()
    coming = coming_in(ours).filter(ready_key__in=[each.key for each in plans])
    if "remove" in request.POST:
        coming.delete()
        messages.success(request, _("Its coming lessons are off the calendar."))
        return redirect("plans", ours.pk)
    if form.is_valid():
        day, at = form.cleaned_data["day"], form.cleaned_data["time"]
        try:
            days = lay_out(course, ours, day, at, staff_of(request))
        except Cannot as error:
            form.add_error(None, str(error))
        else:
            words = {"first": date_format(days[0]), "last": date_format(days[-1])}
            messages.success(
                request, _("Six lessons are planned, from %(first)s to %(last)s.") % words
            )
            return redirect("plans", ours.pk)
    context = {
        "school_class": ours,
        "half_term": course,
        "grade": Grade(course.grade).label,
        "plans": plans,
        "laid_out": coming.exists(),
        "form": form,
    }
    return render(request, "plans/half_term.html", context)
