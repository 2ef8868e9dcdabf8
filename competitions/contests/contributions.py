"""The stars that one child or one lesson has added to a contest today. Read-only."""

from collections import Counter

from django.db.models import QuerySet

from competitions.contests.counting import answers_that_count, earnings_of
from competitions.contests.models import Contest
from competitions.lessons.models import Lesson
from competitions.matches.models import Attempt
from competitions.roster.models import Pupil, School


def _todays(contest: Contest, school: School) -> QuerySet[Attempt]:
    today = school.today()
    answers = answers_that_count(contest, school, today, None)
    return answers if contest.first_day <= today <= contest.last_day else answers.none()


def _by_child(contest: Contest, answers: QuerySet[Attempt]) -> Counter[int]:
    stars: Counter[int] = Counter()
    for pupil, _class, house, earned in earnings_of(contest, answers):
        if house or contest.between != Contest.Between.HOUSES:
            stars[pupil] += earned
    return stars


def given_by_child(contest: Contest, school: School, pupil: Pupil, class_id: int | None) -> int:
    """Up to the daily cap. With a class, only what they earned in it."""
    answers = _todays(contest, school).filter(pupil=pupil)
    if class_id:
        answers = answers.filter(school_class=class_id)
    return min(contest.daily_cap, _by_child(contest, answers).total())


def given_by_lesson(contest: Contest, lesson: Lesson) -> int:
    """The stars that this lesson has added today, after each child's daily cap."""
    answers = _todays(contest, lesson.school).filter(school_class__in=lesson.classes())
    whole = _by_child(contest, answers)
    here = _by_child(contest, answers.filter(seat__match__lesson=lesson))
    cap = contest.daily_cap
    return sum(min(cap, whole[e]) - min(cap, max(0, whole[e] - here[e])) for e in here)
