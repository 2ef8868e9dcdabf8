"""A contest's page: its board, who has yet to play, and what each class might do next."""

from collections import defaultdict
from datetime import date
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from competitions.contests.access import contests_of, get_contest, organises
from competitions.contests.between.models import FEWEST_PLAYERS
from competitions.contests.board import Board, board_of
from competitions.contests.models import Contest
from competitions.contests.sides import classes_in
from competitions.pages.contests.readiness import children_with_no_house
from competitions.pages.contests.taking_part import challenged_classes, own_classes
from competitions.pages.contests.wording import games_that_count, what_counts
from competitions.roster.access import staff_of
from competitions.roster.models import Enrolment, SchoolClass, Staff
from competitions.roster.names import some_of

MOST_NAMED = 12
"""The most classes listed as having yet to play."""
FEW_CLASSES = 4
"""Someone who teaches no class is shown all that they can reach, if there are at most this many."""


class ClassTurnout(NamedTuple):
    school_class: SchoolClass
    days: int
    days_wanted: int
    """How many more days it must play to fill all the best days that count."""
    played_today: bool


@require_GET
def contest(request: HttpRequest, contest_id: int) -> HttpResponse:
    staff, ours = staff_of(request), get_contest(request, contest_id)
    board, school = board_of(ours), staff.school
    context = {
        "contest": ours,
        "board": board,
        "best": board.lines[0].score if board.lines else 0,
        "organises": organises(staff, ours),
        "challenged": challenged_classes(staff, ours),
        "today": school.today(),
        "days_left": (ours.last_day - school.today()).days + 1,
        # A school that joined late is not in the earlier windows.
        "before": ours.previous_id and contests_of(staff).filter(pk=ours.previous_id).first(),
        "following": contests_of(staff).filter(previous=ours).first(),
        **(_who_has_played(staff, board) if ours.is_unfinished else {}),
    }
    if "part" in request.GET:
        return render(request, "contests/parts/now.html", context)
    context |= {
        "counts": what_counts(ours, school),
        "fewest": FEWEST_PLAYERS,
        "games": games_that_count(ours),
    }
    if ours.is_unfinished and ours.between == Contest.Between.HOUSES:
        context["advice"] = children_with_no_house(staff, classes_in(ours, school).current())
    return render(request, "contests/contest.html", context)


def _who_has_played(staff: Staff, board: Board) -> dict[str, Any]:
    contest, today = board.contest, staff.school.today()
    days: dict[int, set[date]] = defaultdict(set)
    for line in board.lines:
        if line.side.school_id == staff.school_id:
            counted = (day for share in line.working.counted for day in share.days)
            for day in (*counted, *line.working.spare):
                days[day.group].add(day.day)
    with_pupils = Enrolment.objects.filter(school_class__school=staff.school, left_on=None)
    entered = classes_in(contest, staff.school).filter(pk__in=with_pupils.values("school_class"))
    reachable = own_classes(staff, contest).filter(pk__in=entered.values("pk"))
    ours = list(reachable.filter(teachings__staff=staff))
    if not ours and len(few := reachable[: FEW_CLASSES + 1]) <= FEW_CLASSES:
        ours = list(few)
    return {
        "yet_to_play": some_of([each.name for each in entered if not days[each.pk]], MOST_NAMED),
        "progress": [
            ClassTurnout(each, len(played), contest.best_days - len(played), today in played)
            for each in ours
            for played in [days[each.pk]]
        ],
    }
