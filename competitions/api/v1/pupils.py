"""Classes, pupils, and who has been erased."""

from collections import defaultdict
from datetime import date
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from ninja import Query
from pydantic import BaseModel, Field

from competitions.api.models import Scope
from competitions.api.v1.paging import Dated, Id, by_id, optional, page, page_of
from competitions.api.v1.routing import find, route, school_of
from competitions.roster.models import Enrolment


class SchoolClass(BaseModel):
    id: int
    source_id: str = Field(description="The roster's id, or empty.")
    name: str
    grade: str = Field(description="`K` or `1` to `6`, as in the US.")
    closed_on: date | None = Field(description="When its year ended.")


class Place(BaseModel):
    class_id: int
    name: str = Field(alias="class")
    joined_on: date
    left_on: date | None


class Pupil(BaseModel):
    id: int = Field(description="`pupil_id` in other lists and in the exports.")
    uid: UUID = Field(description="Unlike `id`, it is never given out again after a restore.")
    source_id: str = Field(description="The roster's id, or empty.")
    given: str
    family: str
    house: str | None
    classes: list[str] = Field(description="The names of those that they are in now.")
    enrolments: list[Place] = Field(description="Every class that they have been in.")
    archived_on: date | None
    merged_uids: list[UUID] = Field(description="Of duplicates that were merged into this pupil.")


class Erasure(BaseModel):
    id: int
    uid: UUID
    erased_on: date


class OfPupils(Dated):
    class_id: Id = optional("Only those in this class: now, or on any of the days given.")


def _enrolments(asked: Dated) -> QuerySet[Enrolment]:
    first, last = asked.days
    return Enrolment.objects.filter(Q(left_on=None) | Q(left_on__gte=first), joined_on__lte=last)


@route("GET", "/classes", Scope.PUPILS, Dated, page_of(SchoolClass))
def classes(request: HttpRequest, asked: Query[Dated]) -> HttpResponse:
    """Classes of every year.

    With days, those that had a pupil on any of them.
    """
    rows = school_of(request).classes.all()
    if asked.span.days:
        rows = rows.filter(Exists(_enrolments(asked).filter(school_class=OuterRef("pk"))))
    return page(request, asked, by_id(asked.cut(rows.values(*SchoolClass.model_fields))))


@route("GET", "/pupils", Scope.PUPILS, OfPupils, page_of(Pupil))
def pupils(request: HttpRequest, asked: Query[OfPupils]) -> HttpResponse:
    """Pupils, with those who have left.

    With days, those who were in a class on any of them.
    """
    school = school_of(request)
    rows = school.pupils.filter(erased=False)
    if asked.span.days or asked.class_id:
        places = _enrolments(asked) if asked.span.days else Enrolment.objects.filter(left_on=None)
        if asked.class_id:
            places = places.filter(school_class=find(school.classes.all(), asked.class_id, "class"))
        rows = rows.filter(Exists(places.filter(pupil=OuterRef("pk"))))
    columns = ("id", "uid", "source_id", "given", "family", "archived_on", "merged_uids", "house")
    found = list(asked.cut(rows.values(*columns)))
    houses, theirs = dict(school.houses.values_list("pk", "name")), defaultdict(list)
    every = Enrolment.objects.filter(pupil__in=[each["id"] for each in found]).order_by("pk")
    for pupil, *place in every.values_list(
        "pupil", "school_class", "school_class__name", "joined_on", "left_on"
    ):
        names = ("class_id", "class", "joined_on", "left_on")
        theirs[pupil].append(dict(zip(names, place, strict=True)))
    for each in found:
        each["house"], each["enrolments"] = houses.get(each["house"]), theirs[each["id"]]
        each["classes"] = [e["class"] for e in each["enrolments"] if e["left_on"] is None]
    return page(request, asked, by_id(found))


@route("GET", "/erasures", Scope.PUPILS, Dated, page_of(Erasure))
def erasures(request: HttpRequest, asked: Query[Dated]) -> HttpResponse:
    """Pupils who have been erased.

    Delete whatever you hold of each. Days choose by the day of the erasure.
    """
    erased = school_of(request).pupils.filter(erased=True, archived_on__range=asked.days)
    found = asked.cut(erased.values_list("pk", "uid", "archived_on"))
    rows = (dict(zip(Erasure.model_fields, each, strict=True)) for each in found)
    return page(request, asked, by_id(rows))
