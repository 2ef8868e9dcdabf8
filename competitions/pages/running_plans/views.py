"""Giving a lesson a plan, and the buttons that move through it."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from competitions.lessons.access import get_lesson
from competitions.lessons.models import Lesson
from competitions.matches.starting import being_played
from competitions.pages import lessons
from competitions.pages.plans.finding import plan_by_key
from competitions.pages.running_plans.stepping import go_to, put_away
from competitions.pages.shortlist import last_lessons
from competitions.plans.repeating import repeat_of
from competitions.plans.run import Run, save_run
from competitions.roster.access import get_class_to_lead, leader_of


@require_POST
def start_plan(request: HttpRequest, class_id: int) -> HttpResponse:
    """Gives the plan to the class's open lesson, or to a new one. Its first step waits for Next."""
    ours = get_class_to_lead(request, class_id)
    if not (key := request.POST.get("plan")):
        messages.warning(request, _("First choose a plan."))
        return redirect("plans", ours.pk)
    plan = plan_by_key(leader_of(request), key)
    if not plan.plan_steps:
        messages.warning(request, _("That plan has no steps yet."))
        return redirect("plans", ours.pk)
    lesson = lessons.begin(request, ours)
    _follow(request, lesson, Run(plan.key, str(plan.name), plan.minutes, plan.plan_steps))
    if lesson.rehearsal and "rehearsal" not in request.POST:
        messages.warning(
            request, _("The lesson that is open is a rehearsal, which records no answers.")
        )
    return redirect("lesson", lesson.pk)


def _follow(request: HttpRequest, lesson: Lesson, run: Run) -> bool:
    """Gives the lesson this plan and returns True, unless one is already under way."""
    present = Run.of(lesson)
    if present is None or not present.began:
        save_run(lesson, run)
        return True
    if present.key != run.key:
        text = _("This lesson is following “%(name)s”. Put that plan away first.")
        messages.warning(request, text % {"name": present.name})
    return False


@require_POST
def follow_plan(request: HttpRequest, lesson_id: int) -> HttpResponse:
    """`to` is a step's index, `end` or `away`. With `repeat`, the last lesson becomes the plan."""
    lesson = get_lesson(request, lesson_id)
    run, to = Run.of(lesson), request.POST.get("to", "")
    if lesson.ended_at or lesson.school_class is None:
        return redirect("lesson", lesson.pk)
    if "repeat" in request.POST:
        _repeat(request, lesson)
    elif run is None or run.turn != request.POST.get("turn"):
        messages.info(request, _("The lesson had already moved on, so that tap did nothing."))
    elif to == "end":
        return lessons.end(request, lesson.pk)
    elif to == "away":
        put_away(lesson)
    elif to in map(str, range(len(run.steps))):
        go_to(lesson, run, int(to), for_everyone="everyone" in request.POST)
    else:
        raise BadRequest
    return redirect("lesson", lesson.pk)


def _repeat(request: HttpRequest, lesson: Lesson) -> None:
    """Repeats the last lesson. Its first step starts now, unless a game or a check is running."""
    last = last_lessons(lesson.school_class_id).first()
    if last is None or not (run := repeat_of(last)).steps:
        messages.warning(request, _("This class has no lesson to repeat."))
    elif _follow(request, lesson, run) and not (lesson.check_open or being_played(lesson).exists()):
        go_to(lesson, run, 0)
