"""Keyset paging: a page starts after a row's key, so new rows never shift a page."""

import re
from collections.abc import Iterable
from datetime import date
from itertools import islice
from typing import Annotated, Any, Self

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from pydantic import BaseModel, BeforeValidator, Field, create_model, model_validator

from competitions.api.problems import Problem, json_response
from competitions.api.v1.routing import LARGEST_ID, call_of
from competitions.reports.period import Span

MOST_ROWS = 1000

Row = dict[str, Any]
Key = tuple[int, ...]


def _only_a_day(text: object) -> object:
    """Pydantic would also take a number of seconds, or midnight in some other time zone."""
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", str(text)):
        raise ValueError("write a day as 2027-03-01")
    return text


Day = Annotated[date, BeforeValidator(_only_a_day)]
Id = Annotated[int, Field(ge=1, le=LARGEST_ID)]


def optional(description: str, **more: Any) -> Any:
    """An optional query parameter. Its type omits None, since a URL cannot express null."""
    return Field(None, description=description, **more)


class Paged(BaseModel):
    limit: int = Field(MOST_ROWS, ge=1, le=MOST_ROWS, description="The most rows in a page.")
    after: str = optional(
        "Where the page starts. Take it from `next`.",
        pattern=r"^[0-9]{1,15}(\.[0-9]{1,15}){0,4}$",
    )

    @property
    def key(self) -> Key:
        return tuple(map(int, self.after.split("."))) if self.after else (0,)

    def cut(self, rows: QuerySet[Any, Any]) -> QuerySet[Any, Any]:
        """This page's rows, plus one more to show whether another page follows."""
        return rows.filter(pk__gt=self.key[0]).order_by("pk")[: self.limit + 1]


class Dated(Paged):
    first: Day = optional("The first day, in the school's time zone.", alias="from")
    last: Day = optional("The last day, which is included.", alias="to")

    @model_validator(mode="after")
    def _runs_forwards(self) -> Self:
        first, last = self.days
        if first > last:
            raise Problem(422, "invalid", "The day in from is later than the day in to.", "from")
        return self

    @property
    def days(self) -> tuple[date, date]:
        return self.first or date.min, self.last or date.max

    @property
    def span(self) -> Span:
        return Span(between=self.days if self.first or self.last else None)


def page_of(row: type[BaseModel]) -> type[BaseModel]:
    following = Field(description="The address of the next page, or null on the last.")
    items: Any = list[row]  # type: ignore[valid-type]
    return create_model(f"{row.__name__}Page", items=(items, ...), next=(str | None, following))


def page(request: HttpRequest, asked: Paged, rows: Iterable[tuple[Key, Row]]) -> HttpResponse:
    """The response for one page. `rows` must be sorted by key.

    They are encoded directly, which is far quicker than going through their Pydantic schema. The
    tests check that the two agree.
    """
    some = list(islice(((key, row) for key, row in rows if key > asked.key), asked.limit + 1))
    following = None
    if len(some) > asked.limit:
        some.pop()
        query = request.GET.copy()
        last_key, _row = some[-1]
        query["after"] = ".".join(map(str, last_key))
        following = request.build_absolute_uri(f"{request.path}?{query.urlencode()}")
    call_of(request).counts = {"rows": len(some)}
    return json_response({"items": [row for _key, row in some], "next": following})


def by_id(rows: Iterable[Row]) -> Iterable[tuple[Key, Row]]:
    return (((row["id"],), row) for row in rows)
