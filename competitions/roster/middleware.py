"""Staff see dates and times as their school's clocks show them."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from competitions.roster.models import Staff


def school_time(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        zone = request.user.school.zone if isinstance(request.user, Staff) else None
        with timezone.override(zone):
            return get_response(request)

    return middleware
