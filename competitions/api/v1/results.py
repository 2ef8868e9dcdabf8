"""Results and progress, with the exports' columns."""

from dataclasses import replace
from datetime import date, datetime
from itertools import islice
from typing import Any

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from ninja import Path, Query
from pydantic import BaseModel, Field

from competitions.api.models import Scope
from competitions.api.progress import OPERATION_NAMES, SUBJECTS, daily_tallies
from competitions.api.v1.paging import Dated, Id, Key, Row, by_id, optional, page, page_of
from competitions.api.v1.routing import find, route, school_of
from competitions.exports.datasets import DATASETS, progress_figures, progress_rows
from competitions.matches.models import Credit
from competitions.reports.period import Period
from competitions.roster.models import School


class _Whose(BaseModel):
    class_id: int
    name: str = Field(alias="class", description="The class that they were in on the day.")
    pupil_id: int
    source_id: str
    given: str
    family: str


class Result(_Whose):
    id: int = Field(description="A corrected result is a new row, and the old one is gone.")
    day: date = Field(description="When the game ended, which is what `from` and `to` choose by.")
    time: datetime = Field(description="When it started, with the school's offset.")
    lesson_id: int | None
    match_id: int
    game: str
    table: int
    team: str
    place: int
    out_of: int
    score: int = Field(description="In the game's own units.")
    points: float = Field(description="Leaderboard points, from 10 to 100.")
    ended_by: str


class Progress(_Whose):
    subject: str = Field(description=", ".join(SUBJECTS))
    operation: str = Field(description=", ".join(OPERATION_NAMES))
    answers: int
    right: int
    percent: int | None
    median_seconds: float | None = Field(description="To a right answer in a game.")
    shared_answers: int
    hinted_answers: int = Field(description="Given with help. They are in no other figure.")
    not_known_answers: int


class DailyProgress(Progress):
    day: date


class OfProgress(Dated):
    class_id: Id = optional("Only this class's.")
    pupil_id: Id = optional("Only this pupil's.")


class OfResults(OfProgress):
    tournament_id: Id = optional("Only this tournament's.")


_MATCH = "result__seat__match"
_RESULT = {
    "id": "pk",
    "day": "day",
    "class_id": "school_class",
    "class": "school_class__name",
    "pupil_id": "pupil",
    **{name: f"pupil__{name}" for name in ("source_id", "given", "family")},
    "time": f"{_MATCH}__started_at",
    "lesson_id": "lesson",
    "match_id": _MATCH,
    **{name: f"{_MATCH}__{name}" for name in ("game", "table", "ended_by")},
    "team": "result__seat__name",
    **{name: f"result__{name}" for name in ("place", "out_of", "score")},
    "points": "points",
}


def _check_ids(school: School, asked: OfProgress) -> None:
    if asked.class_id:
        find(school.classes.all(), asked.class_id, "class")
    if asked.pupil_id:
        find(school.pupils.filter(erased=False), asked.pupil_id, "pupil")


@route("GET", "/results", Scope.RESULTS, OfResults, page_of(Result))
def results(request: HttpRequest, asked: Query[OfResults]) -> HttpResponse:
    """Each pupil's place in each game."""
    school, span = school_of(request), asked.span
    _check_ids(school, asked)
    if asked.tournament_id:
        tournament = find(school.tournaments.all(), asked.tournament_id, "tournament")
        span = replace(span, tournament=tournament)
    narrowed = {"school_class": asked.class_id, "pupil": asked.pupil_id}
    theirs = span.credits(school).filter(**{name: pk for name, pk in narrowed.items() if pk})
    # The ids come first, so that only one page's rows are ever joined and sorted.
    ids = list(asked.cut(theirs.values_list("pk", flat=True)))
    found = Credit.objects.filter(pk__in=ids).order_by("pk").values_list(*map(F, _RESULT.values()))
    rows, zone = [dict(zip(_RESULT, each, strict=True)) for each in found], school.zone
    for row in rows:
        row["time"] = row["time"].astimezone(zone).replace(microsecond=0)
        row["points"] = round(row["points"], 1)
    return page(request, asked, by_id(rows))


@route("GET", "/progress", Scope.RESULTS, OfProgress, page_of(DailyProgress))
def progress(request: HttpRequest, asked: Query[OfProgress]) -> HttpResponse:
    """Each pupil's accuracy and speed, day by day.

    There is a row for each subject, and in arithmetic one more for each operation.
    """
    school = school_of(request)
    _check_ids(school, asked)
    classes = dict(school.classes.values_list("pk", "name"))
    chosen = [asked.class_id] if asked.class_id else list(classes)
    tallies = daily_tallies(chosen, asked.span, asked.pupil_id, asked.key)
    found = list(islice(tallies, asked.limit + 1))
    pupils = school.pupils.filter(pk__in={pupil for (*_day, pupil, _operation), _tally in found})
    names = {
        each.pk: each
        for each in pupils.values_list("pk", "source_id", "given", "family", named=True)
    }
    rows: list[tuple[Key, Row]] = []
    for key, tally in found:
        class_id, subject, day, pupil, operation = key
        # Skip a pupil whom a merge has deleted since the tallies were read.
        if pupil in names:
            about = (
                classes[class_id],
                *names[pupil],
                SUBJECTS[subject],
                OPERATION_NAMES[operation],
            )
            row = _progress_row(class_id, (*about, *progress_figures(tally)))
            rows.append((key, {"day": date.fromordinal(day)} | row))
    return page(request, asked, rows)


@route("GET", "/classes/{int:class_id}/progress", Scope.RESULTS, Dated, page_of(Progress))
def class_progress(request: HttpRequest, class_id: Path[Id], asked: Query[Dated]) -> HttpResponse:
    """The same for one class, over all the chosen days together.

    These are the rows of the progress export.
    """
    ours = find(school_of(request).classes.all(), class_id, "class")
    rows = (_progress_row(ours.pk, each) for each in progress_rows(Period(ours, asked.span)))
    keyed = {
        (r["pupil_id"], SUBJECTS.index(r["subject"]), OPERATION_NAMES.index(r["operation"])): r
        for r in rows
    }
    return page(request, asked, sorted(keyed.items()))


def _progress_row(class_id: int, cells: tuple[Any, ...]) -> Row:
    return {"class_id": class_id, **dict(zip(DATASETS["progress"].header, cells, strict=True))}
