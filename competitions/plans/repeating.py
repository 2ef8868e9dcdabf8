"""Turns a lesson that has been taught back into a plan's steps, to repeat it or keep it."""

from collections.abc import Mapping
from typing import Any

from django.utils import formats
from django.utils.translation import gettext as _

from competitions.lessons.models import Lesson
from competitions.lessons.scope import LessonScope
from competitions.plans.models import LONGEST_STEP_MINUTES
from competitions.plans.run import OPENING_MINUTES, Run
from competitions.plans.steps import PlanStep
from competitions.roster.models import PupilGroup
from games.lengths import minutes
from games.registry import CHECKS, GAMES

_LONG_CHECKS = {"tables-check": 10, "learn-words": 15, "spelling-test": 15}


def check_minutes(slug: str) -> int:
    """The usual minutes for a check: enough for two children to take it in turn on one tablet."""
    return _LONG_CHECKS.get(slug, 5)


def steps_of(lesson: Lesson) -> list[PlanStep]:
    """Its games, checks and planned practice, in the order that they were started."""
    groups = PupilGroup.objects.filter(school_class=lesson.school_class_id)
    grouped = any("scope" in each for each in lesson.choices)
    names = dict(groups.values_list("pk", "name")) if grouped else {}
    return [step for each in lesson.choices if (step := _step(each, lesson.grade, names))]


def repeat_of(lesson: Lesson) -> Run:
    steps = steps_of(lesson)
    day = formats.date_format(lesson.school.day_of(lesson.started_at), "MONTH_DAY_FORMAT")
    name = _("The same as on %(day)s") % {"day": day}
    return Run(f"lesson-{lesson.pk}", name, sum(each.minutes for each in steps), steps)


def _step(entry: Mapping[str, Any], grade: str, groups: Mapping[int, str]) -> PlanStep | None:
    """None for a game or a check that oyclass no longer has."""
    scope, values = LessonScope.read(entry.get("scope", {})), dict(entry.get("values", {}))
    shared: dict[str, Any] = {
        "skills": values.pop("skills", "") or scope.skills,
        "group": groups.get(scope.group or 0, ""),
        "group_skills": {groups[pk]: e for pk, e in scope.group_skills.items() if pk in groups},
    }
    if (slug := entry.get("game")) in GAMES:
        usual = values.get("time_limit") or minutes(GAMES[slug], grade)
        length = entry.get("minutes", min(usual + OPENING_MINUTES, LONGEST_STEP_MINUTES))
        return PlanStep("game", slug, length, values=values, **shared)
    if (slug := entry.get("check")) in CHECKS:
        return PlanStep("check", slug, entry.get("minutes", check_minutes(slug)), **shared)
    return PlanStep("practice", "", entry["minutes"], **shared) if "practice" in entry else None
