"""Builds a class's printed practice sheets for a day.

Nothing is stored. Each sheet is seeded by the child and the day, and uses only answers from before
that day, so it prints the same however much the child plays afterwards. It does change with a
pinned level, large text, skills, set work, a list or a corrected answer.
"""

from collections.abc import Sequence
from datetime import date, timedelta

from django.db.models import Q

from competitions.matches.levels.models import SUBJECTS
from competitions.matches.levels.reading import pins_of
from competitions.practice.children import Children, Given, answers_of
from competitions.practice.models import Assignment
from competitions.practice.work import skills_from
from competitions.roster.models import GroupMember, Pupil, SchoolClass
from competitions.skills.worksheet import Worksheet, plan_sheet
from games.dice import Dice
from games.levels.difficulty import Subject
from games.levels.model import Level, Setting
from games.registry import CHECKS

LEVEL_ANSWERS = 200
"""How many answers a level is rebuilt from. Older ones would hardly change it."""
_AT_ONCE = 50
"""The batch size: how many children's answers are held in memory together."""


def sheets_for(school_class: SchoolClass, pupils: Sequence[Pupil], day: date) -> list[Worksheet]:
    """One sheet for each pupil, in the same order. It writes nothing."""
    batches = (pupils[at : at + _AT_ONCE] for at in range(0, len(pupils), _AT_ONCE))
    return [sheet for some in batches for sheet in _sheets(school_class, some, day)]


def _sheets(school_class: SchoolClass, pupils: Sequence[Pupil], day: date) -> list[Worksheet]:
    ids = [each.pk for each in pupils]
    answers, children = answers_of(ids, day - timedelta(1)), Children(school_class, day)
    pins = {subject: pins_of(ids, subject) for subject in SUBJECTS}
    skills, sheets = _skills_set(school_class, ids, day), []
    for pupil in pupils:
        theirs = answers[pupil.pk]
        levels = {
            subject: _level(subject, school_class.grade, pins[subject].get(pupil.pk), theirs)
            for subject in SUBJECTS
        }
        child = children.child(pupil, levels, theirs, skills[pupil.pk])
        dice = Dice(pupil.uid, day, "sheet")
        sheets.append(plan_sheet(child, pupil.large_text, day.toordinal(), dice))
    return sheets


def _level(subject: Subject, grade: str, pinned: str | None, answers: Sequence[Given]) -> Level:
    """The level from these answers alone. The stored level would change with every new answer."""
    level = Level.starting(subject, grade)
    if pinned:
        return level.pinned(pinned)
    for each in [each for each in answers if each.subject == subject][-LEVEL_ANSWERS:]:
        alone: Setting = "check" if each.game in CHECKS else "game"
        level = level.after(each.item, each.right, None, "shared" if each.helped else alone)
    # Pin an uncertain level: it makes every fact look hard, and paper cannot correct it.
    return level.pinned(level.grade) if level.sureness == "guess" else level


def _skills_set(school_class: SchoolClass, pupils: Sequence[int], day: date) -> dict[int, str]:
    """Each pupil's set skills on that day, from this class's work."""
    running = Q(last_day__gt=day) | Q(last_day=day, ended=False)
    daily = school_class.assignments.filter(running, check_slug="", first_day__lte=day)
    work = list(daily.order_by("last_day", "pk"))
    members = GroupMember.objects.filter(group__school_class=school_class, group__closed_on=None)
    places = set(members.values_list("pupil", "group"))

    def is_for(each: Assignment, pupil: int) -> bool:
        return (pupil, each.group_id) in places if each.group_id else each.pupil_id in (None, pupil)

    return {p: ",".join(skills_from([each for each in work if is_for(each, p)])) for p in pupils}
