"""The school's contests."""

from collections import defaultdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from competitions.contests.access import contests_of
from competitions.contests.creating import READY
from competitions.contests.models import Contest, Side
from competitions.contests.running import keep_up
from competitions.roster.access import staff_of
from competitions.web.parameters import page_of

FINISHED_A_PAGE = 20
PICTURES: dict[str, str] = {
    Contest.Kind.HOUSE_WEEK: "🏰",
    Contest.Kind.CLASS_AGAINST_CLASS: "📚",
    Contest.Kind.TABLES_MONTH: "🔢",
    Contest.Kind.SPELLING_LEAGUE: "🐝",
}


@require_GET
def contests(request: HttpRequest) -> HttpResponse:
    staff = staff_of(request)
    keep_up(staff.school_id)
    ours = contests_of(staff)
    unfinished = list(ours.filter(status__in=Contest.UNFINISHED).order_by("last_day", "pk"))
    over = ours.exclude(status__in=Contest.UNFINISHED).order_by("-closed_at", "-pk")
    page = page_of(request, over, FINISHED_A_PAGE)
    winners = defaultdict(list)
    for side in Side.objects.filter(contest__in=[each.pk for each in page], place=1):
        winners[side.contest_id].append(side)
    context = {
        "running": [each for each in unfinished if each.is_open],
        "coming": sorted((e for e in unfinished if not e.is_open), key=lambda e: e.first_day),
        "finished": [(each, winners[each.pk]) for each in page],
        "page": page,
        "kinds": [(k, PICTURES[k], Contest.Kind(k).label, each.about) for k, each in READY.items()],
    }
    return render(request, "contests/index.html", context)
