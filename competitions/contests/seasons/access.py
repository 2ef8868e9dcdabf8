"""All of a school's staff may follow a season, as they may its boards."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from competitions.contests.seasons.models import Season
from competitions.roster.access import staff_of
from competitions.roster.models import Staff


def get_season(request: HttpRequest, season_id: int) -> Season:
    return get_object_or_404(staff_of(request).school.seasons, pk=season_id)


def organises(staff: Staff, season: Season) -> bool:
    return staff.coordinates or season.organiser_id == staff.pk


def get_season_to_change(request: HttpRequest, season_id: int) -> Season:
    season = get_season(request, season_id)
    if not organises(staff_of(request), season):
        raise Http404
    return season
