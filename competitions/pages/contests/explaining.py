"""Why one side has its score: the working, which a teacher can check by hand."""

from collections.abc import Iterable
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from competitions.contests.access import get_contest
from competitions.contests.between.models import FEWEST_PLAYERS
from competitions.contests.board import board_of
from competitions.contests.models import Contest
from competitions.contests.scoring import Day
from competitions.pages.contests.wording import games_that_count, what_counts
from competitions.roster.access import classes_of, staff_of

MOST_SPARE = 100


class DayRow(NamedTuple):
    day: Day
    class_name: str
    has_figures: bool
    """False for another teacher's class, where a house's figures might be a single child's."""


@require_GET
def why(request: HttpRequest, contest_id: int, side_id: int) -> HttpResponse:
    staff, contest = staff_of(request), get_contest(request, contest_id)
    line = next((each for each in board_of(contest).lines if each.side.pk == side_id), None)
    if line is None:
        raise Http404
    names: dict[int, str] = {}
    taught: set[int] = set()
    # Another school's classes have numbers that mean nothing here.
    if line.side.school_id == staff.school_id:
        names = dict(staff.school.classes.values_list("pk", "name"))
        taught = set(classes_of(staff).values_list("pk", flat=True))

    def rows(days: Iterable[Day]) -> list[DayRow]:
        in_order = sorted(days, key=lambda each: (each.day, names.get(each.group, "")))
        return [DayRow(e, names.get(e.group, ""), e.group in taught) for e in in_order]

    spare = rows(line.working.spare)
    context = {
        "contest": contest,
        "line": line,
        "pooled": contest.between in (Contest.Between.HOUSES, Contest.Between.SCHOOLS),
        "shares": [(share, rows(share.days)) for share in line.working.counted],
        "days_wanted": contest.best_days - len(line.working.counted),
        "spare": spare[:MOST_SPARE],
        "more_spare": len(spare[MOST_SPARE:]),
        "fewest": FEWEST_PLAYERS,
        "counts": what_counts(contest, staff.school),
        "games": games_that_count(contest),
    }
    return render(request, "contests/why.html", context)
