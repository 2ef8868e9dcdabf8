"""The built-in plans for each grade: six weeks each of numbers and spelling, and two for lists.

They are practice to go beside a scheme of work, and no teacher has reviewed them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import msgspec
from django.utils.translation import gettext, gettext_lazy
from django_stubs_ext import StrOrPromise

from competitions.plans.models import LessonPlan
from competitions.plans.ready.numbers import NUMBERS
from competitions.plans.ready.spelling import SPELLING
from competitions.plans.ready.spelling_week import LESSONS, lesson_for
from competitions.plans.ready.weeks import ReadyWeek, length_of, steps_for
from competitions.plans.steps import PlanStep


class _Subject(NamedTuple):
    name: StrOrPromise
    check: str
    weeks_by_grade: Mapping[str, tuple[ReadyWeek, ...]]


_SUBJECTS = {
    "numbers": _Subject(gettext_lazy("Numbers"), "fact-check", NUMBERS),
    "spelling": _Subject(gettext_lazy("Spelling"), "word-check", SPELLING),
}


@dataclass(frozen=True)
class HalfTerm:
    grade: str
    subject: str

    @property
    def key(self) -> str:
        return f"{self.grade}-{self.subject}"

    @property
    def name(self) -> str:
        return str(_SUBJECTS[self.subject].name)

    @property
    def weeks(self) -> tuple[ReadyWeek, ...]:
        return _SUBJECTS[self.subject].weeks_by_grade[self.grade]

    def plans(self) -> list[LessonPlan]:
        return [self.plan(week) for week in range(len(self.weeks))]

    def plan(self, week: int) -> LessonPlan:
        """The unsaved plan for a week, counted from 0 and named in the active language."""
        steps = steps_for(self.weeks, week, self.grade, _SUBJECTS[self.subject].check)
        words = {"subject": self.name, "week": week + 1, "title": self.weeks[week].title}
        name = gettext("%(subject)s, week %(week)s: %(title)s") % words
        return _plan(self.key_of(week), name, steps)

    def key_of(self, week: int) -> str:
        """The week's `ready_key`. Calendars store these keys, so never remove or rename one."""
        return f"ready-{self.key}-{week + 1}"


HALF_TERMS = {
    each.key: each for each in (HalfTerm(grade, name) for grade in NUMBERS for name in _SUBJECTS)
}
_WEEKS = {
    each.key_of(week): (each, week)
    for each in HALF_TERMS.values()
    for week in range(len(each.weeks))
}
_LIST_LESSONS = {
    f"ready-{grade}-list-{lesson}": (lesson, grade) for grade in NUMBERS for lesson in LESSONS
}


def spelling_week(grade: str) -> list[LessonPlan]:
    return [_list_plan(key) for key, (_, its_grade) in _LIST_LESSONS.items() if its_grade == grade]


def ready_plan(key: str) -> LessonPlan | None:
    if key in _LIST_LESSONS:
        return _list_plan(key)
    if key not in _WEEKS:
        return None
    half_term, week = _WEEKS[key]
    return half_term.plan(week)


def _list_plan(key: str) -> LessonPlan:
    return _plan(key, *lesson_for(*_LIST_LESSONS[key]))


def _plan(key: str, name: str, steps: list[PlanStep]) -> LessonPlan:
    stored = msgspec.to_builtins(steps)
    plan = LessonPlan(name=name, minutes=length_of(steps), steps=stored, shared=True)
    plan.ready_key = key
    return plan
