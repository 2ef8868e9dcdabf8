"""Who is still to take the check that is open in a lesson."""

from collections.abc import Callable, Collection
from datetime import date

from competitions.lessons.models import Lesson
from competitions.lessons.scope import LessonScope
from competitions.matches.models import Match, Sitting
from competitions.matches.spelling.takers import with_no_list, with_no_test_to_take
from competitions.words.lists import ClassLists

EXCUSED: dict[str, Callable[[ClassLists, Collection[int], date, int | None], set[int]]] = {
    "learn-words": with_no_list,
    "spelling-test": with_no_test_to_take,
}
"""By slug, a function that finds the children whom that check has nothing to ask."""


def checked(lesson: Lesson) -> set[int]:
    """Those who have finished the check that is open, or whom it has nothing to ask."""
    if not lesson.check_open:
        return set()
    done = Sitting.objects.filter(
        seat__match__lesson=lesson,
        seat__match__game=lesson.check_open,
        seat__match__ended_at__gte=lesson.check_since,
        seat__match__ended_by__in=("limit", "questions"),
        seat__match__status=Match.Status.FINISHED,
    )
    found = set(done.values_list("pupil", flat=True))
    if (excused := EXCUSED.get(lesson.check_open)) and (ours := lesson.school_class):
        pupils = list(ours.enrolled().values_list("pupil", flat=True))
        found |= excused(
            ClassLists(ours), pupils, lesson.school.today(), lesson.check_spelling_list
        )
    return found


def still_to_check(lesson: Lesson, pupils: Collection[int]) -> set[int]:
    members = LessonScope.of(lesson).members()
    return {each for each in pupils if members is None or each in members} - checked(lesson)


def held_by_check(lesson: Lesson, pupils: Collection[int]) -> bool:
    """Whether the open check stops these pupils' tablet from practising.

    A check for the class stops every tablet. A group's stops those with a child still to take it.
    """
    if not lesson.check_open:
        return False
    return LessonScope.of(lesson).group is None or bool(still_to_check(lesson, pupils))
