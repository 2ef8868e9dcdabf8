"""Setting lists ahead, and keeping each child's in sight while they play."""

import pytest
from playwright.sync_api import expect

from competitions.roster.groups import fill
from competitions.words.ready import READY
from tests.support.browser import PROJECTOR, TABLET, button, inspect
from tests.support.tables import fits

PHONE = {"width": 390, "height": 844}
WEEK = (
    "knight - The knight rode away.\nnight\nfebruary\nMonday\nwrite\nright\nknee\nknot\ndon’t\nwrap"
)


def test_a_teacher_sets_this_week_and_lays_out_a_term(classroom, staff_page):
    classroom.school_class.pupil_groups.create(name="Greens")
    page = staff_page(f"/classes/{classroom.school_class.pk}/words/", TABLET)
    page.get_by_label("Type or paste").fill(WEEK)
    button(page, "Save the list").tap()
    expect(page.get_by_role("checkbox", name="February")).to_be_checked()
    inspect(page, "list-saved")

    page.get_by_role("link", name="Ready-made lists").tap()
    expect(page.get_by_text("Open Government Licence v3.0")).to_be_visible()
    inspect(page, "ready-lists")
    page.get_by_role("link", name="Lay out over weeks").nth(1).tap()
    expect(button(page, "Save these 7 lists")).to_be_visible()
    inspect(page, "ready-weeks")
    button(page, "Save these 7 lists").tap()

    page.get_by_role("link", name="Ready-made lists").tap()
    page.get_by_role("link", name="Pick words").first.tap()
    page.get_by_label("First day").fill(str(classroom.school_class.school.today()))
    page.get_by_label("Who it is for").select_option(label="Greens")
    for word in ("the", "I", "said"):
        page.get_by_role("checkbox", name=word, exact=True).check()
    # Anywhere else on the page, the sticky Save bar may half cover a row.
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    inspect(page, "ready-words")
    page.get_by_role("button", name="words").filter(has_text="Save").tap()

    expect(page.get_by_text("Saved 3 words")).to_be_visible()
    page.get_by_role("link", name="Change").first.tap()
    page.get_by_label("Sentence 2", exact=True).fill("Owls hunt at night.")
    inspect(page, "list-change")
    button(page, "Save").tap()
    expect(page.locator(".chips")).to_have_text(
        ["knightnightFebruaryMondaywriterightkneeknotdon'twrap", "thesaidI"]
    )
    expect(page.get_by_text("Mr, Mrs, parents, Christmas")).to_be_visible()
    inspect(page, "lists")
    page.set_viewport_size(PHONE)
    inspect(page, "lists-phone")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_groups_list_stays_in_sight_and_the_projector_has_the_classs(
    classroom, table, staff_page
):
    ours = classroom.school_class
    group = ours.pupil_groups.create(name="Greens")
    fill(group, classroom.pairs[0])
    ours.spelling_lists.create(words=["february", "knight", "night", "write", "right", "knee"])
    own = ["monday", "said", "they", "friend", "people", "water", "because", "again", "once", "who"]
    ours.spelling_lists.create(words=own, group=group)
    projector = staff_page(f"/lessons/{classroom.lesson.pk}/projector/", PROJECTOR)
    page = table("slapspell", field="open")
    classroom.next()

    listed = page.locator(".play .listed")
    expect(listed).to_contain_text("Monday, said, they")
    expect(listed).not_to_contain_text("knight")
    fits(page, "list-in-play")
    page.set_viewport_size(PHONE)
    inspect(page, "list-in-play-phone")
    expect(listed).to_be_in_viewport(ratio=1)
    expect(projector.locator(".listed")).to_contain_text("February, knight")
    expect(projector.locator(".listed")).to_be_in_viewport(ratio=1)
    expect(projector.get_by_text("friend")).to_have_count(0)
    inspect(projector, "list-in-play-projector")


@pytest.mark.parametrize("slug", ["word-panic", "donkey-oaty"])
def test_a_long_list_leaves_a_full_table_big_enough_for_a_finger(classroom, table, slug):
    words = [each.word for each in READY["england-years-5-6"].entries[:30]]
    classroom.school_class.spelling_lists.create(words=words)
    page = table(slug)
    classroom.next()
    expect(page.locator(".play .listed")).to_be_in_viewport()
    page.set_viewport_size(PHONE)
    inspect(page, f"long-list-{slug}-phone")
    fits(page, f"long-list-{slug}")
