"""Certificates for a contest's sides, and for each child who played. None names last place."""

from typing import NamedTuple

from django.db.models import F, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from competitions.contests.access import get_contest
from competitions.contests.board import Board, board_of
from competitions.contests.models import Contest, Side
from competitions.contests.players import sides_played_for
from competitions.contests.sides import classes_in
from competitions.pages.contests.taking_part import own_classes
from competitions.roster.access import staff_of
from competitions.roster.models import Enrolment, Pupil, SchoolClass
from competitions.roster.names import alphabetical, class_list
from competitions.tournaments.views.paper import PODIUM


class ContestCertificate(NamedTuple):
    side: Side
    place: int | None
    pupil: Pupil | None = None


@require_GET
def certificates(request: HttpRequest, contest_id: int) -> HttpResponse:
    """The sides' certificates, or with `?class=` those of that class's children."""
    staff, contest = staff_of(request), get_contest(request, contest_id)
    classes = list(own_classes(staff, contest).filter(_in_its_year(contest)))
    one = next((each for each in classes if str(each.pk) == request.GET.get("class")), None)
    if "class" in request.GET and one is None:
        raise Http404
    made: list[ContestCertificate] = []
    without: list[Pupil] = []
    if not contest.is_unfinished:
        board = board_of(contest)
        made = _for_sides(board)
        if one:
            made, without = _for_children(board, one)
    context = {
        "contest": contest,
        "classes": classes,
        "one": one,
        "certificates": made,
        "without": without,
    }
    return render(request, "contests/certificates.html", context)


def _places(board: Board) -> dict[int, int]:
    """Places by side id: only the first three, and never the last. Empty if it was called off."""
    places = {line.side.pk: line.place for line in board.lines if line.place}
    worst = min(PODIUM, max(1, max(places.values(), default=0) - 1))
    return {pk: n for pk, n in places.items() if n <= worst and board.contest.is_closed}


def _for_sides(board: Board) -> list[ContestCertificate]:
    """Those with no place come by name, so that the order does not tell who was last."""
    places = _places(board)
    made = [ContestCertificate(e.side, places.get(e.side.pk)) for e in board.lines if e.score]
    return sorted(made, key=lambda each: (each.place or PODIUM + 1, each.side.name))


def _for_children(board: Board, ours: SchoolClass) -> tuple[list[ContestCertificate], list[Pupil]]:
    """The certificates, and the children who did not play. A child who played for two sides gets
    the better place."""
    places, pupils = _places(board), class_list(ours)
    moved = _moved_out(board.contest, ours)
    sides = [line.side for line in board.lines if line.side.school_id == ours.school_id]
    played = sides_played_for(board.contest, sides, pupils + moved)
    made = []
    for pupil in pupils + moved:
        if side := next((each for each in sides if each.pk in played[pupil.pk]), None):
            made.append(ContestCertificate(side, places.get(side.pk), pupil))
    return made, [each for each in pupils if not played[each.pk]]


def _moved_out(contest: Contest, ours: SchoolClass) -> list[Pupil]:
    """Children who left this class during the contest, and are in no other class that took part."""
    classes = classes_in(contest, ours.school).filter(_in_its_year(contest))
    there = Q(left_on=None) | Q(left_on=F("school_class__closed_on"))
    listed = Enrolment.objects.filter(there, school_class__in=classes.values("pk"))
    left = ours.enrolments.filter(left_on__gte=contest.first_day, pupil__erased=False)
    left = left.exclude(pupil__in=listed.values("pupil")).select_related("pupil")
    return sorted({each.pupil for each in left}, key=alphabetical)


def _in_its_year(contest: Contest) -> Q:
    return Q(closed_on=None) | Q(closed_on__gte=contest.first_day)
