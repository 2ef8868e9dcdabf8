"""Suggests a size for a class's goal: about two weeks of stars at the class's recent rate."""

from datetime import timedelta
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from competitions.rewards.goals.models import FEWEST_STARS, MOST_STARS
from competitions.rewards.totals import earned_in
from competitions.roster.models import SchoolClass

WEEKS_READ = 4
WEEKS_TO_FILL = 2
A_CHILDS_FIRST_GUESS = 300
"""The stars a week to assume for each child, in a class that has not played lately."""


class Suggestion(NamedTuple):
    target: int
    a_week: int
    """The class's mean stars in the weeks that it played, or 0 if the target is a guess."""


def suggest(ours: SchoolClass) -> Suggestion:
    tomorrow = ours.school.today() + timedelta(days=1)
    totals = [earned_in(ours, tomorrow - timedelta(weeks=n + 1)) for n in range(WEEKS_READ)]
    # A holiday says nothing of the class's pace.
    weeks = [more - fewer for fewer, more in pairwise([0, *totals]) if more > fewer]
    a_week = round(fmean(weeks)) if weeks else 0
    stars = WEEKS_TO_FILL * (a_week or A_CHILDS_FIRST_GUESS * ours.enrolled().count())
    rounded = round(stars, min(-1, 2 - len(str(stars))))
    return Suggestion(min(max(rounded, FEWEST_STARS), MOST_STARS), a_week)
