"""A class's leaderboard, its arithmetic report, and their downloads."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_GET

from competitions.reports.arithmetic import ENOUGH_ANSWERS, OPERATIONS, SECURE_PERCENT, arithmetic
from competitions.reports.exports import TABLES, write_csv
from competitions.reports.honours import improvement
from competitions.reports.leaderboard import Boards
from competitions.reports.period import Period, span_for, spans
from competitions.roster.access import get_class

MOST_IMPROVED = 5


def _period(request: HttpRequest, class_id: int) -> Period:
    ours = get_class(request, class_id)
    return Period(ours, span_for(request.GET.get("period", ""), ours.school, ours))


def _page(request: HttpRequest, name: str, period: Period, **context: Any) -> HttpResponse:
    offered = spans(period.school_class.school, period.school_class)
    context |= {
        "school_class": period.school_class,
        "span": period.span,
        "spans": offered if period.span in offered else [*offered, period.span],
    }
    return render(request, f"reports/{name}.html", context)


@require_GET
def leaderboard(request: HttpRequest, class_id: int) -> HttpResponse:
    period = _period(request, class_id)
    boards = Boards(period.credits())
    pupils = {each.who.pk: each.who for each in boards.pupils}
    gains = sorted(improvement(boards).items(), key=lambda each: -each[1])[:MOST_IMPROVED]
    improved = [(pupils[pk], gain) for pk, gain in gains]
    return _page(request, "leaderboard", period, boards=boards, improved=improved)


@require_GET
def arithmetic_report(request: HttpRequest, class_id: int) -> HttpResponse:
    period = _period(request, class_id)
    report = arithmetic(period)
    return _page(
        request,
        "arithmetic",
        period,
        operations=[OPERATIONS[sign][1] for sign in report.operations],
        lines=[
            (line, [line.overall, *(line.by_operation[sign] for sign in report.operations)])
            for line in (report.whole_class, *report.pupils)
        ],
        enough=ENOUGH_ANSWERS,
        secure=SECURE_PERCENT,
    )


@require_GET
def download(request: HttpRequest, class_id: int, table: str) -> HttpResponse:
    period = _period(request, class_id)
    if table not in TABLES:
        raise Http404
    name = f"{slugify(period.school_class.name, allow_unicode=True) or 'class'}-{table}.csv"
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response.headers["Content-Disposition"] = content_disposition_header(True, name) or ""
    write_csv(response, table, [period])
    return response
