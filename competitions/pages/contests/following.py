"""A contest's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from competitions.contests.access import get_contest, organises
from competitions.contests.board import board_of
from competitions.roster.access import staff_of


@require_GET
def contest(request: HttpRequest, contest_id: int) -> HttpResponse:
    staff, ours = staff_of(request), get_contest(request, contest_id)
    context = {
        "contest": ours,
        "board": board_of(ours),
        "organises": organises(staff, ours),
    }
    if "part" in request.GET:
        return render(request, "contests/parts/now.html", context)
    return render(request, "contests/contest.html", context)
