"""The demo's past, played a week at a time behind the running server."""

from datetime import UTC, datetime, time, timedelta

from competitions.demo.characters import dress_pupils
from competitions.demo.contests import add_contests
from competitions.demo.goals import add_goals
from competitions.demo.lessons import play_lesson
from competitions.demo.practice import add_practice
from competitions.demo.pupils import MadeUp
from competitions.demo.rival_school import add_rival_school
from competitions.demo.seasons import add_season
from competitions.demo.spelling_lists import set_lists_ahead, set_past_list
from competitions.demo.spelling_tests import give_test
from competitions.demo.tournaments import add_tournaments
from competitions.matches.levels.choices import pin_level, set_one_skill
from competitions.roster.models import School, SchoolClass
from games.bots import STRENGTHS
from games.dice import Dice
from games.words.dictionary import GRADES

WEEKS = 10
NUMBER_GAMES = ("educator-bonus", "slap-match")
LETTER_GAMES = ("spelling-bonus", "slapspell", "yo-yo")
WEAKNESSES = {
    "2": ("crossing-ten", "", "silent-e", "", "", "crossing-ten", "digraphs", ""),
    "4": ("times-7", "", "doubling", "", "times-8", "silent-e", "times-7", ""),
}
GIVEN = {"2": ("crossing-ten", "silent-e"), "4": ("times-7", "doubling")}


def cast_of(ours: SchoolClass, week: int) -> dict[int, MadeUp]:
    """The class's simulated pupils. Some have a weakness for the reports to find, and about a third
    of those lose it halfway through the term."""
    strengths, weaknesses = list(STRENGTHS.values()), WEAKNESSES.get(ours.grade, ("",))
    pupils = sorted(ours.enrolled().values_list("pupil", flat=True))
    return {
        pupil: MadeUp(
            strengths[place // 2 % len(strengths)],
            weaknesses[place % len(weaknesses)],
            weak_errors=0.05 if place % 3 == 2 and week >= WEEKS // 2 else 0.5,
            level=GRADES.index(ours.grade) + 0.6 * (place % 5 - 1),
        )
        for place, pupil in enumerate(pupils)
    }


def _choose_work(ours: SchoolClass, cast: dict[int, MadeUp]) -> None:
    """Gives two groups a skill and pins one child's level, leaving more for a visitor to do."""
    for skill in GIVEN.get(ours.grade, ()):
        group = [pupil for pupil, each in cast.items() if each.weakness == skill]
        set_one_skill(ours, skill, group, on=True)
    for pupil in list(cast)[1:2]:
        pin_level(ours, "spelling", ours.grade, pupil)


def play_next_week() -> bool:
    """Plays one more week, and returns whether any are left. A lesson cut short by a crash is not
    played again."""
    school = School.objects.filter(is_demo=True, demo_weeks_left__gt=0).first()
    if school is None:
        return False
    with school.locale():
        return _play_week(school)


def _play_week(school: School) -> bool:
    left, teacher = school.demo_weeks_left, school.staff.earliest("pk")
    week, term = WEEKS - left, school.terms.earliest("pk")
    at = datetime.combine(term.first_day + timedelta(weeks=week + 1), time(9, 30), UTC)
    games = [NUMBER_GAMES[week % 2], LETTER_GAMES[week % 3], "fact-check", "word-check"]
    classes = list(school.classes.order_by("pk")[:2])
    cast: dict[int, MadeUp] = {}
    for ours in classes:
        cast |= cast_of(ours, week)
        if ours.grade == "2" and week < 3:
            # Not saved: the class began the term on an easier deck.
            ours.grade = "1"
        if not ours.lessons.filter(started_at=at).exists():
            set_past_list(ours, week, at)
            mock = ["tables-check"] if ours.grade == "4" and week % 3 == 0 else []
            play_lesson(ours, teacher, cast, games + mock, at, Dice("demo", ours.pk, week))
            give_test(ours, cast, at, Dice("spelling test", ours.pk, week))
    if left == 1 and not school.tournaments.filter(name="Team Cup").exists():
        for ours in classes:
            _choose_work(ours, cast_of(ours, week))
            set_lists_ahead(ours)
        add_tournaments(teacher, classes, cast)
    for ours in classes:
        add_practice(ours, cast_of(ours, week), weeks_ago=left - 1)
    if left == 1:
        dress_pupils(school)
        add_contests(teacher)
        add_rival_school(teacher)
        for ours in classes:
            add_goals(ours)
        add_season(teacher)
    School.objects.filter(pk=school.pk).update(demo_weeks_left=left - 1)
    return left > 1
