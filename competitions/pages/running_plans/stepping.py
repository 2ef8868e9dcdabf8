"""Moving a lesson to another step of its plan. Call these with the school's lock held."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from competitions.lessons.history import note_done
from competitions.lessons.models import Lesson
from competitions.lessons.scope import LessonScope
from competitions.matches.check_takers import EXCUSED
from competitions.matches.checks import checks_for
from competitions.matches.ending import end_each
from competitions.matches.practice import leave_practice, practices
from competitions.matches.spelling.takers import with_no_list
from competitions.matches.starting import being_played
from competitions.pages.game_form import LEVEL_FIELD, GameForm
from competitions.pages.running_plans.groups import Groups
from competitions.plans.run import OPENING_MINUTES, Run, save_run, title_of
from competitions.plans.steps import PlanStep
from competitions.web.errors import Cannot
from competitions.words.lists import ClassLists
from games.registry import CHECKS, GAMES


def go_to(lesson: Lesson, run: Run, place: int, for_everyone: bool = False) -> None:
    """Ends what is on, keeping its results, and starts that step or notes why it cannot."""
    if for_everyone:
        run.steps[place] = replace(run.steps[place], group="")
    _end_what_is_on(lesson)
    # The place is stored first, so that after a crash Next starts this step and skips none.
    run.place, run.since, run.problem = place, None, ""
    save_run(lesson, run)
    now = timezone.now()
    try:
        entry = _start(lesson, run.steps[place], run.began.get(place, now))
    except Cannot as error:
        run.problem = str(error)
        save_run(lesson, run)
        return
    with transaction.atomic():
        lesson.choices = lesson.lock().choices
        if not run.began:
            lesson.plans_begun.append(run.key)
            lesson.save(update_fields=["plans_begun"])
        if place not in run.began:
            note_done(lesson, entry)
        run.since, run.began = now, {place: now} | run.began
        save_run(lesson, run)


def put_away(lesson: Lesson) -> None:
    """Drops the plan.

    A running game or check continues, and practice returns to its usual skills.
    """
    with transaction.atomic():
        if not (being_played(lesson).exists() or lesson.lock().check_open):
            _set(lesson, scope={})
        save_run(lesson, None)


def _end_what_is_on(lesson: Lesson) -> None:
    _set(lesson, check_open="", check_spelling_list=None, practice_open=False)
    end_each(being_played(lesson))
    leave_practice(practices(lesson))
    _set(lesson, paused=False, scope={})


def _set(lesson: Lesson, **fields: object) -> None:
    for name, value in fields.items():
        setattr(lesson, name, value)
    lesson.save(update_fields=list(fields))


def _start(lesson: Lesson, step: PlanStep, first_began: datetime) -> dict[str, Any]:
    """Starts the step, and returns its entry for `Lesson.choices`."""
    scope = Groups(lesson).scope_for(step)
    if step.kind == "game":
        entry = _start_game(lesson, step, scope)
    elif step.kind == "check":
        _require_check(lesson, step, scope)
        # Going back to a check asks only those who have not finished it.
        _set(lesson, check_open=step.slug, check_since=first_began, scope=scope.stored())
        entry = {"check": step.slug}
    else:
        _set(lesson, scope=scope.stored())
        entry = {"practice": True}
    _set(lesson, practice_open=step.kind == "practice" or scope.group is not None)
    return entry | {"minutes": step.minutes, "scope": scope.stored()}


def _start_game(lesson: Lesson, step: PlanStep, scope: LessonScope) -> dict[str, Any]:
    values = step.values | ({"skills": step.skills} if step.skills else {})
    longest = max(1, step.minutes - OPENING_MINUTES)
    fitted = {"sides": "pairs", **values}
    fitted["time_limit"] = min(values.get("time_limit") or longest, longest)
    if scope.group_skills:
        # Clear the game's skills, which would override the groups', and use a level field, because
        # an open one deals everybody the same work.
        values = step.values
        fitted |= {"skills": "", **(LEVEL_FIELD if values.get("field") == "open" else {})}
    form = GameForm.filled(GAMES[step.slug], lesson, fitted)
    if not form.is_valid():
        raise Cannot(" ".join(str(each) for errors in form.errors.values() for each in errors))
    form.deal(lesson, scope)
    return {"game": step.slug, "values": {"sides": "pairs", **values}}


def _require_check(lesson: Lesson, step: PlanStep, scope: LessonScope) -> None:
    assert lesson.school_class is not None
    takers = scope.members() or set(lesson.enrolled().values_list("pupil", flat=True))
    today = (ClassLists(lesson.school_class), takers, lesson.school.today(), None)
    if CHECKS[step.slug].from_a_list and with_no_list(*today) == takers:
        raise Cannot(
            _("These children have no spelling list today. Add one under Plan, Spelling lists.")
        )
    if step.slug not in checks_for(lesson):
        text = _("%(check)s does not suit this class’s grade or language.")
        raise Cannot(text % {"check": title_of(step)})
    if step.slug in EXCUSED and EXCUSED[step.slug](*today) == takers:
        raise Cannot(_("These children have all taken it already."))
