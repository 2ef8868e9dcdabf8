"""A class's leaderboard, its arithmetic report, and their downloads."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_GET

from competitions.lessons.access import get_lesson
from competitions.reports.arithmetic import ENOUGH_ANSWERS, OPERATIONS, SECURE_PERCENT, arithmetic
from competitions.reports.exports import TABLES, write_csv
from competitions.reports.leaderboard import public_board, pupil_board, team_board
from competitions.reports.period import Period, period_for, periods
from competitions.roster.access import get_class


def _period(request: HttpRequest, class_id: int) -> Period:
    return period_for(get_class(request, class_id), request.GET.get("period", ""))


def _page(request: HttpRequest, name: str, period: Period, **context: Any) -> HttpResponse:
    offered = periods(period.school_class)
    context |= {
        "school_class": period.school_class,
        "period": period,
        "periods": offered if period in offered else [*offered, period],
    }
    return render(request, f"reports/{name}.html", context)


@require_GET
def leaderboard(request: HttpRequest, class_id: int) -> HttpResponse:
    period = _period(request, class_id)
    return _page(
        request, "leaderboard", period, pupils=pupil_board(period), teams=team_board(period)
    )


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


@require_GET
def lesson_board(request: HttpRequest, lesson_id: int) -> HttpResponse:
    """The part of the projector that shows today's top few."""
    lesson = get_lesson(request, lesson_id)
    board = public_board(Period(lesson.school_class, lesson=lesson))
    return render(request, "reports/public_board.html", {"board": board})
