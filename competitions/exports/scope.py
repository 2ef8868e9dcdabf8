"""What an export covers."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from competitions.reports.period import Period, Span
from competitions.roster.models import School, SchoolClass
from competitions.tournaments.models import Tournament


@dataclass(frozen=True)
class ExportScope:
    school: School
    classes: list[SchoolClass]
    tournament: Tournament | None = None
    first: date | None = None
    last: date | None = None

    @property
    def span(self) -> Span:
        days = (self.first or date.min, self.last or date.max)
        return Span(tournament=self.tournament, between=days if self.first or self.last else None)

    @property
    def periods(self) -> list[Period]:
        return [Period(each, self.span) for each in self.classes]

    @property
    def title(self) -> str:
        if self.tournament:
            return self.tournament.title
        return self.classes[0].name if len(self.classes) == 1 else self.school.name

    def stored(self) -> dict[str, Any]:
        return {
            "classes": [each.pk for each in self.classes],
            "tournament": self.tournament and self.tournament.pk,
            "days": [day and day.isoformat() for day in (self.first, self.last)],
        }

    @classmethod
    def from_stored(cls, school: School, stored: dict[str, Any]) -> "ExportScope":
        first, last = (date.fromisoformat(day) if day else None for day in stored["days"])
        tournament = school.tournaments.filter(pk=stored["tournament"] or 0).first()
        # A tournament that has since been deleted covers nothing, rather than everything.
        classes = [] if stored["tournament"] and not tournament else stored["classes"]
        return cls(school, list(school.classes.filter(pk__in=classes)), tournament, first, last)
