"""Fixtures that open Chromium as a tablet or as a teacher."""

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import CHROMIUM_FLAGS, LAPTOP, TABLET, Screens, find_chromium, pick_names
from tests.support.needs import need


@pytest.fixture(scope="package")
def chromium(django_db_setup):
    path = need(find_chromium(), "browser tests need Chromium on PATH")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, so Django would refuse database queries.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture
def screens(chromium):
    """Opens browser pages. The test fails if any of them logs an error."""
    opened = Screens(chromium)
    yield opened
    opened.close()
    assert opened.errors == []


@pytest.fixture
def join(classroom, screens):
    """A function that opens a tablet by the QR code's link, and taps the given pupils' names."""
    names = {each.pupil_id: each.pupil.given for each in classroom.school_class.enrolled()}

    def open_tablet(pupils, size=TABLET, base=None, prepare=None):
        page = screens.open(size)
        if prepare:
            prepare(page)
        page.goto(f"{base or classroom.server.url}/join/{classroom.lesson.link}/")
        pick_names(page, [names[pupil] for pupil in pupils])
        return page

    return open_tablet


@pytest.fixture
def staff_page(classroom, screens):
    """A function that opens a page as the class's teacher, in a browser context of its own."""

    def open_page(path, size=LAPTOP):
        url = classroom.server.url
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": classroom.session, "url": url}
        page = screens.open(size, [cookie])
        page.goto(url + path)
        return page

    return open_page


@pytest.fixture
def table(classroom, join):
    """A function that starts a game for three: the browser it returns, and two idle tablets."""

    def start(slug, **options):
        page = join(classroom.pairs[0])
        for pair in classroom.pairs[1:3]:
            classroom.tablet(pair)
        expect(page.get_by_role("heading", name="You’re in!")).to_be_visible()
        classroom.start(slug, **options)
        return page

    return start
