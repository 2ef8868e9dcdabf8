"""Contests and their sides, with the export's figures. No child is in them."""

from datetime import date

from django.http import HttpRequest, HttpResponse
from ninja import Path, Query
from pydantic import BaseModel, Field

from competitions.api.models import Scope
from competitions.api.v1.paging import Dated, Id, Paged, by_id, page, page_of
from competitions.api.v1.routing import find, route, school_of
from competitions.contests import models
from competitions.contests.finding import contests_of_school
from competitions.contests.running import keep_up
from competitions.exports.contests import CONTEST_COLUMNS, side_rows


class Contest(BaseModel):
    id: int = Field(description="A contest that repeats has a new one each time.")
    name: str
    kind: str = Field(description=", ".join(models.Contest.Kind.values))
    between: str = Field(description=", ".join(models.Contest.Between.values))
    first_day: date
    last_day: date
    status: str = Field(description=", ".join(models.Contest.Status.values))
    best_days: int = Field(description="How many of a side's days count at most.")


class Side(BaseModel):
    side_id: int
    side: str
    school: str
    place: int | None = Field(description="So far, while it is open. Null until it has played.")
    score: int
    winner: bool = Field(description="True only after the close.")
    days_played: int
    goes: int
    stars: int


@route("GET", "/contests", Scope.COMPETITIONS, Dated, page_of(Contest))
def contests(request: HttpRequest, asked: Query[Dated]) -> HttpResponse:
    """Contests that the school hosts or is in.

    With days, those whose own days overlap them.
    """
    keep_up(school := school_of(request))
    first, last = asked.days
    rows = contests_of_school(school).filter(last_day__gte=first, first_day__lte=last)
    return page(request, asked, by_id(asked.cut(rows.values(*Contest.model_fields))))


@route("GET", "/contests/{int:contest_id}/standings", Scope.COMPETITIONS, Paged, page_of(Side))
def contest_standings(
    request: HttpRequest, contest_id: Path[Id], asked: Query[Paged]
) -> HttpResponse:
    """The sides in a contest, with their places."""
    keep_up(school := school_of(request))
    contest, rows = find(contests_of_school(school), contest_id, "contest"), {}
    for cells in side_rows(contest, school):
        exported = dict(zip(CONTEST_COLUMNS, cells, strict=True))
        row = {name: exported[name] for name in Side.model_fields}
        rows[int(str(row["side_id"])),] = row | {"winner": bool(row["winner"])}
    return page(request, asked, sorted(rows.items()))
