"""A child's contests, on their own page."""

from dataclasses import dataclass
from typing import Literal

from django.utils import timezone

from competitions.contests.contributions import given_by_child
from competitions.contests.finding import sides_of_pupil
from competitions.contests.models import Contest, Side
from competitions.practice.learner import Learner
from competitions.reports.contest_races import colour_of, contest_race, hidden_classes, time_left
from competitions.reports.race import Race

MOST_SHOWN = 3
"""How many contests are shown, soonest ending first. It also bounds the page's queries."""
TOP = 3
PICTURES = 5
"""How many star pictures make up the meter of a child's progress towards the daily cap."""
MOST_SUNS = 7


@dataclass(frozen=True)
class OwnContest:
    side: Side
    colour: str
    when: str
    suns: range
    """A sun for each day left, or none if there are too many days to count at a glance."""
    race: Race | None
    """None while standings are hidden."""
    lit: int
    today: Literal["counts", "full", "at-school", "resting", "over"]

    @property
    def pictures(self) -> list[bool]:
        return [n < self.lit for n in range(PICTURES)]


def own_contests(learner: Learner, has_time: bool) -> list[OwnContest]:
    sides = sides_of_pupil(learner.pupil)[:MOST_SHOWN]
    hidden = hidden_classes(learner.school_class.school) if sides else set()
    made = (_own_contest(learner, side, hidden, has_time) for side in sides)
    return [each for each in made if each.race or each.today != "over"]


def _own_contest(learner: Learner, side: Side, hidden: set[int], has_time: bool) -> OwnContest:
    contest, school, today = side.contest, learner.school_class.school, learner.today()
    race = None
    if hidden.isdisjoint((learner.school_class.pk, side.school_class_id)):
        race = contest_race(contest, school, hidden, TOP, lambda each: each.pk == side.pk)
    cap = contest.daily_cap
    given = (
        given_by_child(contest, school, learner.pupil, side.school_class_id)
        if contest.is_open
        else 0
    )
    # The first star lights at once, and the last only at the cap.
    lit = 1 + (PICTURES - 1) * given // cap if given else 0
    left = (contest.last_day - today).days + 1 if contest.is_open else 0
    return OwnContest(
        side,
        colour_of(side),
        time_left(contest, school),
        range(left if left <= MOST_SUNS else 0),
        race,
        lit,
        "full" if given == cap else _today(contest, learner, has_time),
    )


def _today(
    contest: Contest, learner: Learner, has_time: bool
) -> Literal["counts", "at-school", "resting", "over"]:
    today = learner.today()
    start, end = contest.hours_on(today, learner.school_class.school)
    if contest.is_closed:
        return "over"
    if learner.at_home and not contest.home_counts:
        return "at-school"
    in_time = contest.first_day <= today <= contest.last_day and start <= timezone.now() < end
    return "counts" if in_time and has_time else "resting"
