"""A teacher looks over a class's levels, gives a group its skills, and starts a placement."""

from playwright.sync_api import expect

from competitions.matches.levels.choices import chosen_skills
from tests.support.browser import UPRIGHT, button, inspect, press, said, tab
from tests.support.office import pupils_of


def test_a_group_gets_skills_and_a_pin_and_the_rest_a_placement(classroom, staff_page, join):
    ours = classroom.school_class
    one, two, three = pupils_of(ours)[:3]
    teacher = staff_page(f"/classes/{ours.pk}/", UPRIGHT)
    tab(teacher, "Plan", "Levels")
    for child in (one, two):
        teacher.get_by_role("checkbox", name=child.name).tap()
    press(teacher, "Change the ticked children")
    for skill in ("The 7 times table", "Doubles"):
        teacher.get_by_role("checkbox", name=skill).tap()
    teacher.get_by_label("Level").last.select_option("1")
    inspect(teacher, "choose-work")
    press(teacher, "Save")
    row = teacher.get_by_role("row", name=two.name)
    expect(row).to_contain_text("Doubles · The 7 times table")
    expect(row).to_contain_text("Pinned")
    inspect(teacher, "levels")
    assert chosen_skills(ours, "arithmetic").own.keys() == {one.pk, two.pk}

    tablet = join([three.pk])
    press(teacher, "Place them in arithmetic")
    expect(button(teacher, "Stop the check")).to_be_visible()
    expect(said(tablet, "Tap your name")).to_be_visible()
