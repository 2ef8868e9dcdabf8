"""Every route that gives a page passes axe-core, and fits a phone."""

import pytest

from competitions.pages.health import PROBES
from tests.support.browser import LAPTOP, PHONE, inspect
from tests.support.classroom import session_for
from tests.support.cup import Cup
from tests.support.record import attempt, record, spelled
from tests.support.routes import addresses
from tests.support.school import make_staff, pair_ids

TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


@pytest.fixture
def paths(school_class, teacher, administrator, request):
    record(school_class, pair_ids(school_class)[:2], (1, 2), [attempt(0), spelled(1, "cake")])
    cup = Cup(make_staff(teacher.school, "coordinator"), [school_class])
    cup.do("open")
    cup.do("draw")
    classroom = request.getfixturevalue("classroom")
    classroom.session = session_for(administrator)
    found = addresses(classroom.lesson, cup, administrator)
    return classroom, [path for path in found.values() if path not in PROBES]


def test_every_page(paths, staff_page):
    classroom, everywhere = paths
    page, seen, too_wide = staff_page("/"), set(), []
    for path in everywhere:
        answer = classroom.http("GET", path)
        title = answer.text.partition("<title>")[2].partition("<")[0]
        # Expired links all give the same few error pages, so check each of those once.
        kind = (path if answer.status_code == 200 else "", title)
        if not title or kind in seen:
            continue
        seen.add(kind)
        page.set_viewport_size(LAPTOP)
        page.goto(classroom.server.url + path)
        name = "page" + path.partition("?")[0].rstrip("/").replace("/", "-")
        inspect(page, name)
        page.set_viewport_size(PHONE)
        too_wide += [path] * page.evaluate(TOO_WIDE)
    assert too_wide == []
    assert len(seen) >= 60
