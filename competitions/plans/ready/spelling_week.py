"""Two built-in plans for a class's current spelling list: one to learn it, and one to test it."""

from django.utils.translation import gettext as _

from competitions.plans.ready.weeks import YOUNGEST, game_step
from competitions.plans.repeating import check_minutes
from competitions.plans.steps import PlanStep
from games.levels.pools import LIST

LESSONS = ("learn", "test")


def lesson_for(lesson: str, grade: str) -> tuple[str, list[PlanStep]]:
    """The name and steps of the "learn" or the "test" plan."""
    young = grade in YOUNGEST
    race = game_step("slapspell", LIST, {}, grade, longest=8 if young else 10)
    if lesson == "test":
        test = PlanStep("check", "spelling-test", check_minutes("spelling-test"))
        return _("Test this week’s spellings"), [race, test]
    learn = PlanStep("check", "learn-words", check_minutes("learn-words"))
    practice = PlanStep("practice", minutes=5 if young else 7, skills=LIST)
    return _("Learn this week’s spellings"), [learn, race, practice]
