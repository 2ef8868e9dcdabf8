"""A contest on a lesson's projector, with what that lesson has added to it."""

from dataclasses import dataclass

from competitions.contests.contributions import given_by_lesson
from competitions.contests.models import Contest, Side
from competitions.lessons.models import Lesson
from competitions.reports.contest_races import contest_race, contests_on_show, hidden_classes
from competitions.reports.race import Race

TOP = 4


@dataclass(frozen=True)
class LessonRace:
    race: Race
    added: int


def lesson_race(lesson: Lesson, turn: int) -> LessonRace | None:
    """One of the lesson's contests, in rotation.

    None with visitors: a team may have a child's name.
    """
    if not lesson.standings or lesson.lobby_visitors:
        return None
    school = lesson.school
    contests = contests_on_show(school, list(lesson.classes()))
    hidden = hidden_classes(school) if contests else set()

    def is_ours(side: Side) -> bool:
        """True only for the class as a whole.

        Showing all of its teams would reveal which is last.
        """
        whole_class = contest.between == Contest.Between.CLASSES
        return whole_class and side.school_class_id == (lesson.school_class_id or 0)

    for step in range(len(contests)):
        contest = contests[(turn + step) % len(contests)]
        if race := contest_race(contest, school, hidden, TOP, is_ours):
            return LessonRace(race, given_by_lesson(contest, lesson) if contest.is_open else 0)
    return None
