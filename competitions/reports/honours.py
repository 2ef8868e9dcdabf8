"""The figures for the "Most improved" and "Sharpest answers" boards."""

from typing import NamedTuple

from django.db.models import Count, QuerySet, Sum

from competitions.matches.models import Credit
from competitions.matches.results import monday_of
from competitions.reports.leaderboard import Boards

WEEKS_COMPARED = 6
LEAST_GAMES_BEFORE = 2
LEAST_GAIN = 5
LEAST_ANSWERS = 10


class _Played(NamedTuple):
    games: int
    points: float


def improvement(boards: Boards) -> dict[int, int]:
    """By pupil, the rise in mean points from the earlier half of the weeks to the later.

    A period of one week is compared with the six weeks before it.
    """
    weeks = sorted({row.week for row in boards.weeks})
    if not weeks:
        return {}
    middle = weeks[len(weeks) // 2]
    now = {pupil: _Played(each.games, each.points) for pupil, each in boards.totals.items()}
    if len(weeks) == 1:
        days = {"day__gte": monday_of(middle - WEEKS_COMPARED), "day__lt": monday_of(middle)}
        before = _sums(Credit.objects.filter(pupil__in=now, **days))
    else:
        before = _sums(boards.counted.filter(day__lt=monday_of(middle)))
        now |= {
            pk: _Played(now[pk].games - n, now[pk].points - points)
            for pk, (n, points) in before.items()
        }
    gains = {
        pupil: round(now[pupil].points / now[pupil].games - points / games)
        for pupil, (games, points) in before.items()
        if games >= LEAST_GAMES_BEFORE and now[pupil].games
    }
    return {pupil: gain for pupil, gain in gains.items() if gain >= LEAST_GAIN}


def _sums(counted: QuerySet[Credit]) -> dict[int, _Played]:
    rows = counted.values_list("pupil").annotate(Count("pupil"), Sum("points"))
    return {pupil: _Played(games, points) for pupil, games, points in rows}


def accuracy(boards: Boards) -> dict[int, int]:
    """By pupil, the percentage of right answers, for those who have given enough."""
    return {
        pupil: 100 * each.right // each.answers
        for pupil, each in boards.totals.items()
        if each.right and each.answers >= LEAST_ANSWERS
    }
