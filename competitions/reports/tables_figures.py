"""A class's tables check scores, laid out for its teacher."""

from datetime import date
from statistics import mean
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from competitions.reports import charts
from competitions.reports.figures import Figure
from competitions.reports.tables_scores import TablesScore, tables_scores
from competitions.roster.models import Pupil, SchoolClass
from competitions.roster.names import class_list
from games.tables_form import QUESTIONS

DAYS_SHOWN = 8


class Day(NamedTuple):
    day: date
    mean: float
    """The mean of the children who took it that day, counting each child's last try."""
    on_paper: bool


class ScoresRow(NamedTuple):
    pupil: Pupil
    by_day: list[list[TablesScore]]
    best: int | None
    trend: str


class TablesReport:
    def __init__(self, ours: SchoolClass) -> None:
        self._pupils = class_list(ours)
        self._scores = tables_scores(ours, [each.pk for each in self._pupils])
        days = sorted({score.day for theirs in self._scores.values() for score in theirs})
        self.has_earlier = len(days) > DAYS_SHOWN
        self.days = [self._day(day) for day in days[-DAYS_SHOWN:]]
        self.lines = [self._line(each) for each in self._pupils]

    def _on(self, day: date, pupil: int) -> list[TablesScore]:
        return [each for each in self._scores.get(pupil, ()) if each.day == day]

    def _day(self, day: date) -> Day:
        goes = [theirs for pupil in self._scores if (theirs := self._on(day, pupil))]
        on_paper = any(each.on_paper for theirs in goes for each in theirs)
        return Day(day, round(mean(float(theirs[-1].right) for theirs in goes), 1), on_paper)

    def _line(self, pupil: Pupil) -> ScoresRow:
        theirs = self._scores.get(pupil.pk, [])
        said = ", ".join(f"{date_format(e.day, 'MONTH_DAY_FORMAT')}: {e.right}" for e in theirs)
        scores = [each.right for each in theirs]
        return ScoresRow(
            pupil,
            [self._on(each.day, pupil.pk) for each in self.days],
            max(scores, default=None),
            charts.trend(said, scores, QUESTIONS) if len(scores) > 1 else "",
        )

    def every_score(self) -> Figure:
        return Figure(
            "tables-check",
            _("Scores out of 25"),
            "",
            [_("Pupil"), _("Day"), _("Score"), _("Taken on"), _("Extra time")],
            [
                [
                    *(pupil.name, each.day, each.right),
                    _("Paper") if each.on_paper else _("A tablet"),
                    _("Yes") if each.extra_time else "",
                ]
                for pupil in self._pupils
                for each in self._scores.get(pupil.pk, ())
            ],
        )
