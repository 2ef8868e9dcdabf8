"""A planned lesson on real screens, from the class's page to its end."""

import re

from playwright.sync_api import expect

from competitions.lessons.models import Lesson
from competitions.matches.models import Attempt, Match
from competitions.matches.starting import end_lesson
from competitions.plans.calendar import put_on_day
from competitions.plans.steps import PlanStep
from tests.support.browser import (
    PHONE,
    PROJECTOR,
    answer,
    button,
    inspect,
    pick_names,
    press,
    said,
)
from tests.support.office import pupils_of
from tests.support.running import (
    end_by_next,
    make_plan,
    next_step,
    plan_panel,
    start_todays_plan,
)

QUICK = {"practice": False, "round_seconds": 600}
STEPS = [
    PlanStep("game", "slap-match", 10, values=QUICK),
    PlanStep("check", "fact-check", 5, group="Greens"),
    PlanStep("practice", minutes=5, skills="bonds-10"),
]


def test_next_alone_runs_a_planned_lesson(classroom, teacher, staff_page, screens):
    ours, server = classroom.school_class, classroom.server
    end_lesson(classroom.lesson)
    put_on_day(make_plan(teacher, STEPS, minutes=22), ours, ours.school.today(), None, teacher)
    names = {each.pk: each.given for each in pupils_of(ours)}
    (green, partner), others = classroom.pairs[:2]
    ours.pupil_groups.create(name="Greens").members.create(pupil_id=green)

    page = staff_page(f"/classes/{ours.pk}/")
    inspect(page, "plan-class")
    link = start_todays_plan(page, "Monday")
    lesson = Lesson.objects.get(ended_at=None)
    projector = staff_page(f"/lessons/{lesson.pk}/projector/", PROJECTOR)
    # A second adult, on a phone whose date is wrong.
    helper = staff_page("/", PHONE)
    helper.clock.set_fixed_time("2010-01-01")
    helper.goto(page.url)
    first, second = screens.open(), screens.open()
    for tablet, pair in ((first, (green, partner)), (second, others)):
        tablet.goto(link)
        pick_names(tablet, [names[each] for each in pair])
        expect(said(tablet, "You’re in!")).to_be_visible()

    def look(step):
        for name, screen in (("teacher", page), ("projector", projector), ("tablet", second)):
            inspect(screen, f"plan-{step}-{name}")

    expect(projector.get_by_text(re.compile("Next: .* Slap Match"))).to_be_visible()
    look("waiting")

    next_step(page, "Slap Match")
    for tablet in (first, second):
        button(tablet, "We’re here!").tap()
    answer(first)
    expect(said(first, "Yes!")).to_be_visible()
    expect(projector.get_by_text(re.compile("Now: .* Slap Match"))).to_be_visible()
    expect(plan_panel(helper).get_by_role("timer")).to_contain_text(
        re.compile(r"2[012]:\d\d leftof 22 minutesOn time")
    )
    look("game")

    # Thirteen of the 22 minutes have gone, and ten are still planned.
    server.step("wall", 13 * 60)
    next_step(page, "Fact check")
    expect(plan_panel(helper).get_by_role("heading")).to_contain_text("Fact check")
    expect(plan_panel(helper).get_by_role("timer")).to_contain_text(
        re.compile(r"[6-8]:\d\d leftof 22 minutesRunning [1-3] minutes? late")
    )
    expect(plan_panel(page)).to_contain_text("Finished: 0 of 1.")
    expect(button(page, "End round")).to_have_count(0)
    expect(first.locator(".menu button")).to_have_text([re.compile(names[green])])
    expect(said(second, "Time to practise")).to_be_visible()
    assert "Greens" not in projector.content() + first.content()
    look("check")
    inspect(helper, "plan-check-phone")
    helper.close()

    server.kill()
    server.start()
    page.reload()
    next_step(page, "Practice")
    expect(projector.get_by_role("heading", name="Time to practise")).to_be_visible()
    expect(said(first, "Time to practise")).to_be_visible()
    look("practice")
    button(first, "Practise").tap()
    button(first, "Slap Match").tap()
    button(first, "Easy").tap()
    expect(button(first, "Stop")).to_be_visible()

    end_by_next(page)
    expect(said(first, "The lesson is over")).to_be_visible()
    game, practice = Match.objects.order_by("pk")
    assert (game.ended_by, practice.game_number) == ("teacher", None)
    assert Attempt.objects.filter(seat__match=game, correct=True).count() == 2

    page.goto(f"{server.url}/classes/{ours.pk}/")
    press(page, "Start a lesson")
    inspect(page, "plan-repeat")
    press(page, "Repeat the whole lesson")
    expect(plan_panel(page).get_by_role("alert")).to_contain_text("Nobody is here yet")
    inspect(page, "plan-cannot-start")

    # With the page's clock stopped, any tap looks like the second half of a double tap.
    page.add_init_script("performance.now = () => 0")
    page.reload()
    sent = "(b) => b.form.dispatchEvent(new Event('submit', {bubbles: true, cancelable: true}))"
    assert page.locator("#plan-next").evaluate(sent) is False
