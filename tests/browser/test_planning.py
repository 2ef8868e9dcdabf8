"""A teacher plans a lesson on a tablet, with no lesson open, and lays out a half-term."""

from datetime import timedelta

from django.conf import settings
from playwright.sync_api import expect

from competitions.plans.keeping import new_plan
from competitions.plans.steps import PlanStep
from tests.support.browser import PHONE, TABLET, UPRIGHT, button, inspect, link, press, tab
from tests.support.classroom import session_for
from tests.support.planning import PRACTICE, add_step, game_step, plan_lesson
from tests.support.school import make_staff


def test_a_lesson_is_planned_changed_and_put_on_the_calendar(
    server, screens, school_class, teacher
):
    school_class.pupil_groups.create(name="Greens")
    new_plan(
        make_staff(teacher.school), "Wet play", 20, [game_step("manic"), PRACTICE], shared=True
    )
    today = teacher.school.today()
    cookie = {
        "name": settings.SESSION_COOKIE_NAME,
        "value": session_for(teacher),
        "url": server.url,
    }
    page = screens.open(TABLET, [cookie])
    page.goto(f"{server.url}/classes/{school_class.pk}/")
    plan_lesson(page, "Doubles day", [("Fact check", 4, ["Doubles"]), ("Practice", 6)], today, 20)

    link(page, "Doubles day")
    link(page, "Change or share")
    step = add_step(page, "Slap Match OY!", 12, ["Crossing ten"])
    expect(page.get_by_text("22 of 20 minutes planned")).to_be_visible()
    expect(page.get_by_text("Longer than the lesson")).to_be_visible()
    button(step, "Nine cards").tap()
    step.get_by_text("Other skills for Greens").tap()
    step.get_by_role("group", name="Greens", exact=True).last.get_by_label("Doubles").check()
    inspect(page, "plan-editor-open")

    page.get_by_label("Minutes for step 2").fill("0")
    press(page, "Move Slap Match OY! up")
    expect(page.get_by_text("Give a whole number of minutes, from 1 to 60.")).to_be_in_viewport()
    page.get_by_label("Minutes for step 2").fill("4")
    expect(page.get_by_text("Longer than the lesson")).to_be_hidden()
    press(page, "Move Slap Match OY! up")
    inspect(page, "plan-editor")

    # Leaving would lose the new step, so the browser asks first.
    page.get_by_role("heading", name="Steps").tap()
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Cancel").tap(no_wait_after=True)
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    inspect(page, "plan-editor-phone")
    page.set_viewport_size(TABLET)
    with page.expect_navigation():
        page.get_by_label("Name", exact=True).press("Enter")
    inspect(page, "plan")
    values = {"sides": "pairs", "hand": 9, "fewest_cards": 3}
    assert teacher.lesson_plans.get().plan_steps == [
        PlanStep("check", "fact-check", 4, "doubles"),
        PlanStep("game", "slap-match", 12, "crossing-ten", values, "", {"Greens": "doubles"}),
        PlanStep("practice", minutes=4),
    ]

    tab(page, "Plan")
    link(page, "Plan all six weeks")
    page.get_by_label("Day of the first lesson").fill(str(today + timedelta(days=1)))
    page.get_by_label("Time, if you like").fill("09:15")
    inspect(page, "half-term")
    press(page, "Put them on the calendar")
    expect(page.get_by_text("Six lessons are planned")).to_be_visible()
    inspect(page, "plans")
    link(page, "Calendar")
    inspect(page, "plans-calendar")
    link(page, "Doubles day")
    page.set_viewport_size(UPRIGHT)
    inspect(page, "planned-lesson")
    assert not school_class.lessons.exists()
    press(page, "Teach now")
    assert school_class.lessons.get().plan["name"] == "Doubles day"
