"""People read numbers and days as their language writes them, and programs as they always are."""

import re
from datetime import UTC, datetime
from fractions import Fraction
from itertools import pairwise

import pytest
from django.utils import translation

from competitions.reports import charts
from competitions.reports.views.progress import arithmetic_report
from competitions.tournaments.showing import figure
from competitions.tournaments.views.calendar import calendar
from tests.support.record import attempt, record
from tests.support.school import pair_ids


@pytest.fixture
def get(rf, teacher):
    def text_of(language, view, query, **arguments):
        request = rf.get("/", query)
        request.user = teacher
        with translation.override(language):
            return view(request, **arguments).text

    return text_of


def test_a_spanish_report_has_commas_in_its_table_but_not_its_chart_or_file(get, school_class):
    at = datetime(2026, 2, 3, tzinfo=UTC)
    record(school_class, pair_ids(school_class)[:2], (1, 2), [attempt(0, ms=1500)], at)
    page = get("es", arithmetic_report, {"period": "all"}, class_id=school_class.pk)
    assert "2 de febrero de 2026</bdi></th><td>1,5</td>" in page
    assert not re.search(r' (x|y|width|height)="\d+,', page)
    query = {"period": "all", "figure": "time", "file": "csv"}
    file = get("es", arithmetic_report, query, class_id=school_class.pk)
    assert file.splitlines() == ["\ufeffWeek of,Games,Checks", '"2026-02-02",1.5,""']


def test_a_standing_has_its_languages_decimal_mark():
    with translation.override("es"):
        assert [figure(Fraction(n, 2)) for n in (5, 20)] == ["2,5", "10"]


@pytest.mark.parametrize(("language", "day"), [("en", "Sun"), ("en-gb", "Mon"), ("es", "Lun")])
def test_the_calendars_week_starts_where_its_readers_expect(get, language, day):
    heads = re.findall(r'<th scope="col">(\w+)', get(language, calendar, {}))
    assert heads[0].casefold() == day.casefold()


@pytest.mark.parametrize("weeks", [1, 5, 13, 60])
def test_long_names_of_weeks_neither_overlap_nor_leave_the_chart(weeks):
    name = "28 de septiembre"
    svg = charts.lines("", [name] * weeks, {"": [1] * weeks})
    middles = [int(x) for x in re.findall(rf'x="(\d+)"[^>]*>{name}', svg)]
    wide = 100
    assert wide / 2 <= middles[0] <= middles[-1] <= charts.WIDTH - wide / 2
    assert all(b - a >= wide for a, b in pairwise(middles))


def test_a_bar_makes_room_for_a_long_name():
    name = "Vocales controladas por la letra r"
    (end,) = re.findall(rf'x="(\d+)"[^>]*>{name}', charts.bars("", [(name, 1, "", False)]))
    assert int(end) >= 220
