"""A class's week of practice, as a row for each child and a column for each day."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Q

from competitions.matches.results import monday_of
from competitions.practice.days import Practised, days_of
from competitions.practice.models import PracticeSession
from competitions.roster.models import Absence, Pupil, SchoolClass


class DayColumn(NamedTuple):
    day: date
    holiday: str
    children: int
    """How many children practised that day."""


class Cell(NamedTuple):
    day: date
    practised: Practised | None
    absent: bool


@dataclass
class WeekRow:
    pupil: Pupil
    cells: list[Cell]
    total: Practised

    @property
    def days(self) -> int:
        return sum(each.practised is not None for each in self.cells)


class PracticeWeek:
    """Lists the class's current pupils, with their practice in any class, since it follows them."""

    def __init__(self, ours: SchoolClass, pupils: Sequence[Pupil], number: int) -> None:
        days = [monday_of(number) + timedelta(days=n) for n in range(7)]
        self.first, self.last = days[0], days[-1]
        theirs = Q(pupil__in=[each.pk for each in pupils], day__range=(self.first, self.last))
        practised = days_of(PracticeSession.objects.filter(theirs))
        absent = set(Absence.objects.filter(theirs).values_list("pupil", "day"))
        holidays = ours.school.holidays.filter(first_day__lte=self.last, last_day__gte=self.first)
        self.columns = [
            DayColumn(
                day,
                next((each.name for each in holidays if each.covers(day)), ""),
                sum((each.pk, day) in practised for each in pupils),
            )
            for day in days
        ]
        self.rows: list[WeekRow] = []
        self.total = Practised()
        for pupil in pupils:
            cells = [Cell(d, practised.get((pupil.pk, d)), (pupil.pk, d) in absent) for d in days]
            row = WeekRow(pupil, cells, Practised())
            for each in filter(None, (cell.practised for cell in cells)):
                row.total.add(each)
            self.total.add(row.total)
            self.rows.append(row)

    @property
    def children(self) -> int:
        """How many practised on any day."""
        return sum(each.days > 0 for each in self.rows)
