"""How a week of a ready half-term becomes a lesson: a warm-up, a game, practice and a check."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django_stubs_ext import StrOrPromise

from competitions.plans.repeating import check_minutes
from competitions.plans.steps import PlanStep
from games.lengths import minutes
from games.options import Value, skill_keys
from games.registry import GAMES

YOUNGEST = ("K", "1")
EXPLAINING_MINUTES = 2
"""Added to each game's length, for explaining it."""
SETTLING_MINUTES = 3
"""Added to the lesson's length, for getting onto the tablets."""


class ReadyWeek(NamedTuple):
    title: StrOrPromise
    skills: str
    warm_up: str
    game: str
    options: Mapping[str, Value] = {}
    """Options for `game`. If there are any, they are the week's topic, and it ignores `skills`."""
    test: str = ""
    """The slug of a check that is taken in place of the practice."""


def steps_for(weeks: Sequence[ReadyWeek], at: int, grade: str, check: str) -> list[PlanStep]:
    """The steps of week `at`. Its warm-up revises the skills of the week before.

    The first week opens with a check at each child's level, and the last closes with the same
    check.
    """
    week, young = weeks[at], grade in YOUNGEST
    before = weeks[max(0, at - 1)].skills
    skills = "" if week.options else week.skills
    steps = [
        game_step(week.warm_up, before, {}, grade, longest=6 if young else 8),
        game_step(week.game, skills, week.options, grade, longest=12 if young else 16),
        PlanStep("practice", minutes=5 if young else 7, skills=week.skills),
    ]
    if week.test:
        steps[-1] = PlanStep("check", week.test, check_minutes(week.test))
    length = check_minutes(check)
    if at == 0:
        return [PlanStep("check", check, length), *steps]
    return [*steps, PlanStep("check", check, length, week.skills if weeks[at + 1 :] else "")]


def game_step(
    slug: str, skills: str, options: Mapping[str, Value], grade: str, longest: int
) -> PlanStep:
    game = GAMES[slug]
    dealt = ",".join(key for key in skill_keys(skills) if key in game.rules.dealable())
    length = min(longest, minutes(game, grade) + EXPLAINING_MINUTES)
    return PlanStep("game", slug, length, dealt, {"sides": "pairs", **options})


def length_of(steps: Sequence[PlanStep]) -> int:
    """The lesson's length in minutes, rounded up to a multiple of five."""
    return -(-(sum(each.minutes for each in steps) + SETTLING_MINUTES) // 5) * 5
