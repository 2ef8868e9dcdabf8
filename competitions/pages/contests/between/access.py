"""Who may do what in a contest between schools."""

from django.http import Http404, HttpRequest

from competitions.contests.access import get_contest
from competitions.contests.between.other_schools import is_by_files
from competitions.contests.models import Contest
from competitions.roster.models import Staff


def get_between_schools(request: HttpRequest, contest_id: int) -> Contest:
    contest = get_contest(request, contest_id)
    if contest.between != Contest.Between.SCHOOLS:
        raise Http404
    return contest


def handles_files(staff: Staff, contest: Contest) -> bool:
    """The host's organisers, or the coordinators of a school that loaded the host's file."""
    in_charge = staff.coordinates or contest.organiser_id == staff.pk
    return in_charge and staff.school_id == contest.school_id and is_by_files(contest)
