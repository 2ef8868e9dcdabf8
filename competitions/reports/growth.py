"""The chart on a family's page: a running total of the different facts or words got right.

It can never fall, so it does not show what a child has forgotten.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from competitions.matches.results import monday_of
from competitions.reports import charts
from competitions.reports import evidence as e
from games.numbers.facts import Fact

MOST_COLUMNS = 12


class Grown(NamedTuple):
    """The running totals at the end of one week."""

    week: int
    alone: int
    with_a_partner: int
    """The items that the child has so far got right only on a shared tablet."""


class GrowthChart(NamedTuple):
    title: str
    svg: str
    has_shared: bool


def growth(rows: Sequence[e.Row]) -> list[Grown]:
    """Weekly totals from one child's unhinted answers. A long period skips weeks to fit."""
    alone: dict[str, int] = {}
    anyhow: dict[str, int] = {}
    first = alone, anyhow
    for row in sorted(rows, key=lambda row: row.week):
        if row.correct and row.item:
            for found in (anyhow,) if row.shared else first:
                found.setdefault(row.item, row.week)
    if not anyhow:
        return []
    weeks = range(max(row.week for row in rows), min(anyhow.values()) - 1, -1)
    grown = []
    for week in reversed(weeks[:: ceil(len(weeks) / MOST_COLUMNS)]):
        own, either = (sum(since <= week for since in found.values()) for found in first)
        grown.append(Grown(week, own, either - own))
    return grown


def picture_of(evidence: e.Evidence, pupil: int) -> GrowthChart | None:
    rows = evidence.by_pupil[pupil]
    if evidence.subject == "arithmetic":
        title = _("Different sums answered correctly")
        facts = {item for item in e.count(rows, e.ITEM) if Fact.read(item)}
        rows = [row for row in rows if row.item in facts]
    elif evidence.subject == "spelling":
        title = _("Different words spelled correctly")
    else:
        return None
    if not (grown := growth(rows)):
        return None
    columns = [
        (date_format(monday_of(each.week), "MONTH_DAY_FORMAT"), each.alone, each.with_a_partner)
        for each in grown
    ]
    said = ", ".join(f"{day}: {alone + shared}" for day, alone, shared in columns)
    svg = charts.columns(f"{title}. {said}", columns)
    return GrowthChart(title, svg, any(each.with_a_partner for each in grown))
