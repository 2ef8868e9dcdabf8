"""The stars table: a row for each pupil of a class."""

from collections.abc import Iterator

from django.db.models import Sum

from competitions.exports.marks import members
from competitions.reports.period import Period
from competitions.rewards.totals import COUNTS, earned
from competitions.sheets.cells import Cell

STAR_COLUMNS = ("stars", "period_stars")


def star_rows(period: Period) -> Iterator[tuple[Cell, ...]]:
    """`stars` is all that a pupil has ever earned. `period_stars` counts answers still stored."""
    ours = period.school_class
    pupils = [each for each in members(ours) if period.pupil in (None, each)]
    totals = earned(each.pk for each in pupils)
    answers = period.all_attempts().filter(COUNTS, stars__gt=0)
    in_period = dict(answers.values_list("pupil").annotate(total=Sum("stars")))
    for pupil in pupils:
        yield (
            *(ours.name, pupil.pk, pupil.source_id, pupil.given, pupil.family),
            *(totals[pupil.pk], in_period.get(pupil.pk, 0)),
        )
