"""Who may see a contest, and who may change it. Neither gives access to a class's reports."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from competitions.contests.between.other_schools import is_copy
from competitions.contests.finding import contests_of_school
from competitions.contests.models import Contest
from competitions.contests.running import keep_up
from competitions.roster.access import staff_of
from competitions.roster.models import Staff


def contests_of(staff: Staff) -> QuerySet[Contest]:
    """Every teacher sees their school's, since a contest holds nothing about any child."""
    return contests_of_school(staff.school_id)


def organises(staff: Staff, contest: Contest) -> bool:
    """Whether they may change it or call it off. Nobody at another school may."""
    hosts = staff.school_id == contest.school_id and not is_copy(contest)
    return hosts and (staff.coordinates or contest.organiser_id == staff.pk)


def get_contest(request: HttpRequest, contest_id: int) -> Contest:
    """Brings the school's contests up to date first, if the worker is down."""
    staff = staff_of(request)
    keep_up(staff.school_id)
    return get_object_or_404(contests_of(staff), pk=contest_id)


def get_contest_to_change(request: HttpRequest, contest_id: int) -> Contest:
    contest = get_contest(request, contest_id)
    if not organises(staff_of(request), contest):
        raise Http404
    return contest
