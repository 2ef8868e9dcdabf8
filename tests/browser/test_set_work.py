"""A teacher makes a group, sets it work, finds a stuck child, and acts on it."""

from datetime import timedelta

from playwright.sync_api import expect

from competitions.practice.learner import Learner
from competitions.practice.work import checks_set_for, skills_set_for
from competitions.skills.items import STRETCH
from tests.support.browser import PHONE, UPRIGHT, inspect, link, press, tab
from tests.support.office import pupils_of
from tests.support.practised import answers, practised
from tests.support.practising import open_practice, play_to_the_end


def test_a_group_is_set_a_check_and_a_stuck_child_their_skill(classroom, staff_page, screens):
    ours = classroom.school_class
    (ada, ben, cy), today = pupils_of(ours)[:3], ours.school.today()
    teacher = staff_page(f"/classes/{ours.pk}/", UPRIGHT)
    tab(teacher, "Practice")
    inspect(teacher, "practice-tab-empty")
    tab(teacher, "People", "Groups")
    teacher.get_by_label("Name", exact=True).fill("Greens")
    for child in (ben, cy):
        teacher.get_by_role("checkbox", name=child.name).tap()
    press(teacher, "Make the group")
    inspect(teacher, "groups")

    tab(teacher, "Practice")
    link(teacher, "Set work")
    expect(teacher.get_by_role("checkbox", name=ada.name)).to_be_hidden()
    for choice in ("Greens", "Fact check"):
        teacher.get_by_text(choice, exact=True).tap()
    expect(teacher.get_by_role("checkbox", name="Doubles")).to_be_hidden()
    teacher.get_by_label("Last day").fill(str(today - timedelta(2)))
    press(teacher, "Set the work")
    expect(teacher.get_by_role("alert")).to_contain_text("That day has passed")
    inspect(teacher, "set-work-bad-day")
    teacher.get_by_label("Last day").fill(str(today + timedelta(2)))
    press(teacher, "Set the work")
    expect(teacher.get_by_text("Taken by 0 of 2")).to_be_visible()
    assert checks_set_for(Learner(ada, ours)) == []
    (work,) = checks_set_for(Learner(ben, ours))
    tablet = open_practice(screens, classroom.server, Learner(ben, ours), f"work-{work.pk}")
    typed = play_to_the_end(tablet, classroom.server)
    teacher.reload()
    expect(teacher.get_by_text("Taken by 1 of 2")).to_be_visible()
    counted = ben.attempts.exclude(slip=STRETCH).count()
    assert 0 < counted <= typed
    expect(teacher.get_by_role("row", name=ben.name)).to_contain_text(f"min {counted}/{counted}")

    for ago in (0, 1):
        practised(ours, ada, today - timedelta(ago), answers("7 * 7", 1, 5), at_home=not ago)
    teacher.reload()
    inspect(teacher, "practice-tab")
    link(teacher, "Set it as their work")
    expect(teacher.get_by_role("checkbox", name=ada.name)).to_be_checked()
    inspect(teacher, "set-work")
    press(teacher, "Set the work")
    expect(teacher.get_by_text("They have this work")).to_be_visible()
    assert skills_set_for(Learner(ada, ours)) == "times-7"
    teacher.set_viewport_size(PHONE)
    inspect(teacher, "practice-tab-phone")
    assert teacher.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
