"""Cutting a large tournament down to what one page can show."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from django.http import HttpRequest

from competitions.roster.access import staff_of
from competitions.roster.models import SchoolClass, Teaching
from competitions.tournaments.showing import Showing
from competitions.web.parameters import page_of

FEW_CLASSES = 4
"""With more classes than this, a page shows one class at a time."""


def one_class(request: HttpRequest, classes: Sequence[SchoolClass]) -> SchoolClass | None:
    """The class to show: the one in the URL, the reader's own, or the first. None to show all."""
    if len(classes) <= FEW_CLASSES:
        return None
    taught = set(Teaching.objects.filter(staff=staff_of(request)).values_list("school_class"))
    asked = request.GET.get("class")
    return min(classes, key=lambda each: (str(each.pk) != asked, (each.pk,) not in taught))


def page_of_charts(request: HttpRequest, showing: Showing, most: int) -> dict[str, object]:
    """Template context: a `page` of at most `most` rows, and the `charts` cut down to those
    rows."""
    charts = showing.charts()
    lines = [(number, line) for number, chart in enumerate(charts) for line in chart.lines]
    page = page_of(request, lines, most)
    parts = groupby(page, lambda each: each[0])
    shown = [replace(charts[n], lines=[line for _n, line in theirs]) for n, theirs in parts]
    return {"page": page, "charts": shown}
