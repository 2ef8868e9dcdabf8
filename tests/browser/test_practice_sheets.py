"""A teacher prints a page for each child, and the answer key."""

import os
from pathlib import Path

from playwright.sync_api import expect

from competitions.matches.levels.choices import pin_level
from competitions.roster.models import Pupil
from tests.support.browser import PHONE, UPRIGHT, inspect, link, tab
from tests.support.office import pupils_of

WORDS = "february because friend internationalisation people school water could every great"


def pages_on(page, paper):
    """Prints to PDF at the school's paper size, and returns the number of pages."""
    printed = page.pdf(prefer_css_page_size=True)
    if folder := os.environ.get("OYCLASS_SHOTS"):
        (Path(folder) / f"practice-sheets-{paper}.pdf").write_bytes(printed)
    return printed.count(b"/Type /Page\n")


def test_the_fullest_sheets_take_one_page_each_on_a4_and_letter(classroom, staff_page):
    ours = classroom.school_class
    young, able, large, long_name, *others = pupils_of(ours)
    ours.spelling_lists.create(words=WORDS.split(), starts_on=ours.school.today())
    for child, grade in ((young, "K"), (able, "6"), (large, "6")):
        pin_level(ours, "arithmetic", grade, child.pk)
    Pupil.objects.filter(pk=large.pk).update(large_text=True)
    Pupil.objects.filter(pk=long_name.pk).update(given="Wolfeschlegelstein " * 3)
    page = staff_page(f"/classes/{ours.pk}/", UPRIGHT)
    tab(page, "Practice")
    link(page, "Practice sheets")
    expect(page.locator(".sheet")).to_have_count(4 + len(others))
    for paper in ("a4", "letter"):
        ours.school.paper = paper
        ours.school.save()
        page.reload()
        assert pages_on(page, paper) == 4 + len(others) + 1

    code = page.locator(".sheet .sheet-code").first.inner_text()
    page.get_by_label("For whom").select_option(f"pupil-{young.pk}")
    expect(page.locator(".sheet-code")).to_have_text([code, code])
    inspect(page, "practice-sheets")
    page.set_viewport_size(PHONE)
    inspect(page, "practice-sheets-phone")
