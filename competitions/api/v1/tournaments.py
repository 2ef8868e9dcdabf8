"""Tournaments and their standings. Visitors from other schools are left out."""

from collections import defaultdict
from datetime import date, datetime, time

from django.db.models import Max, Min, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from ninja import Path, Query
from pydantic import BaseModel, Field

from competitions.api.models import Scope
from competitions.api.v1.paging import Dated, Id, Paged, by_id, page, page_of
from competitions.api.v1.routing import find, route, school_of
from competitions.formats.standings import UNPLAYED
from competitions.tournaments import models
from competitions.tournaments.showing import Showing


class Tournament(BaseModel):
    id: int
    name: str
    band: str = Field(description="Its age band, where several were set up together.")
    kind: str = Field(description=", ".join(models.Tournament.Kind.values))
    format: str = Field(description=", ".join(models.Tournament.Format.values))
    status: str = Field(description=", ".join(models.Tournament.Status.values))
    grade: str
    games: list[str]
    class_ids: list[int]
    first_day: date | None = Field(description="Of the rounds that are played or have a time.")
    last_day: date | None


class Entrant(BaseModel):
    id: int
    name: str = Field(description="Of a team, class or house. Empty for a pupil or a pair.")
    class_id: int | None
    pupil_ids: list[int] = Field(description="Its line-up. Empty for a class or a house.")
    withdrawn: bool
    place: int | None = Field(description="So far, among visitors too. Null until it has played.")
    played: int
    figures: dict[str, float] = Field(description="Its points and tie-breaks, by name.")


@route("GET", "/tournaments", Scope.COMPETITIONS, Dated, page_of(Tournament))
def tournaments(request: HttpRequest, asked: Query[Dated]) -> HttpResponse:
    """Tournaments.

    With days, those whose own days overlap them.
    """
    school = school_of(request)
    rounds = models.Round.objects.filter(tournament=OuterRef("pk")).order_by().values("tournament")
    when = Coalesce("ended_at", "lobby__lesson__started_at", "starts_at")
    rows = school.tournaments.annotate(
        first_at=Subquery(rounds.values(at=Min(when))),
        last_at=Subquery(rounds.values(at=Max(when))),
    )
    if asked.span.days:
        # At either end of the calendar, a time could not be turned into UTC.
        first, last = (min(max(day, date(1900, 1, 1)), date(9000, 1, 1)) for day in asked.days)
        rows = rows.filter(
            last_at__gte=datetime.combine(first, time.min, school.zone),
            first_at__lte=datetime.combine(last, time.max, school.zone),
        )
    columns = ("id", "name", "band", "kind", "format", "status", "grade", "games")
    found = list(asked.cut(rows.values(*columns, "first_at", "last_at")))
    entered = models.Tournament.classes.through.objects.filter(
        tournament__in=[each["id"] for each in found], schoolclass__school=school
    )
    classes = defaultdict(list)
    for tournament, class_id in entered.values_list("tournament", "schoolclass"):
        classes[tournament].append(class_id)
    for each in found:
        each["games"] = [game["game"] for game in each["games"]]
        each["class_ids"] = sorted(classes[each["id"]])
        for end in ("first", "last"):
            at = each.pop(f"{end}_at")
            each[f"{end}_day"] = at and school.day_of(at)
    return page(request, asked, by_id(found))


@route(
    "GET", "/tournaments/{int:tournament_id}/standings", Scope.COMPETITIONS, Paged, page_of(Entrant)
)
def tournament_standings(
    request: HttpRequest, tournament_id: Path[Id], asked: Query[Paged]
) -> HttpResponse:
    """The school's own entrants in a tournament, with their places."""
    school = school_of(request)
    tournament = find(school.tournaments.all(), tournament_id, "tournament")
    ours = tournament.entrants.exclude(school_class__school__host=school)
    found = list(asked.cut(ours.values("id", "name", "school_class", "withdrawn")))
    standings = {each.entrant: each for each in Showing(tournament).standings} if found else {}
    members = models.Member.objects.filter(
        entrant__tournament=tournament, playing=True, pupil__school=school, pupil__erased=False
    )
    line_ups = defaultdict(list)
    for entrant, pupil in members.values_list("entrant", "pupil"):
        line_ups[entrant].append(pupil)
    for each in found:
        standing = standings.get(each["id"])
        placed = standing and standing.played and standing.decided_by != UNPLAYED
        each |= {
            "class_id": each.pop("school_class"),
            "pupil_ids": line_ups[each["id"]],
            "place": standing.place if standing and placed else None,
            "played": standing.played if standing else 0,
            "figures": {n: round(float(v), 3) for n, v in standing.figures.items()}
            if standing
            else {},
        }
    return page(request, asked, by_id(found))
