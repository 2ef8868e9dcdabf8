"""A class's goal, a child's map, a contest and a certificate, from the teacher's page to paper."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from competitions.practice.learner import Learner
from competitions.practice.signing_in import COOKIE, cookie_for
from competitions.roster.models import Pupil
from games.numbers.skills import FACTS
from tests.support.browser import PHONE, PROJECTOR, TABLET, button, inspect, link, press, tab
from tests.support.contest import make_contest, make_houses
from tests.support.exploring import SEVENS, play
from tests.support.server import ROOT

TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


def test_a_goal_a_map_and_a_certificate(classroom, join, screens, staff_page, school_class):
    ours, child = school_class, Pupil.objects.get(pk=classroom.pairs[0][0])
    ours.teachings.get().staff.school.staff.update(role="administrator")
    ours.spelling_lists.create(words=["ship", "cake", "said"], starts_on=ours.school.today())
    play(ours, child, [*map(str, FACTS["doubles"]), "ship", "cake"], ["7 * 8"], days_ago=3)

    desk = staff_page(f"/classes/{ours.pk}/leaderboard/")
    tab(desk, "Rewards")
    desk.get_by_label("What is the class playing for?").fill("Extra playtime")
    desk.get_by_label("Stars to earn together").fill("100")
    press(desk, "Start this goal")
    play(ours, child, SEVENS[:-1], stars=6).update(at=ours.goals.get().started_at)
    link(desk, "Add the school’s logo")
    desk.get_by_label("A picture of the logo").set_input_files(ROOT / "static/icon-512.png")
    press(desk, "Upload")
    inspect(desk, "goals-logo")

    make_houses(ours.school)
    make_contest(ours.school, "house-week")
    url = classroom.server.url
    cookie = {"name": COOKIE, "value": cookie_for(Learner(child, ours)), "url": url}
    phone = screens.open(PHONE, [cookie])
    phone.goto(f"{url}/me/")
    expect(phone.locator(".new-badges")).to_contain_text("Seeing double")
    expect(phone.locator(".class-goal")).to_contain_text("60 / 100")
    expect(phone.locator(".own-race .ours")).to_be_visible()
    assert not phone.evaluate(TOO_WIDE)
    inspect(phone, "goals-own-page-phone")
    link(phone, "My map and badges")
    expect(phone.locator(".new-badges")).to_have_count(0)
    expect(phone.locator(".boat")).to_be_in_viewport()
    assert not phone.evaluate(TOO_WIDE)
    inspect(phone, "goals-map-phone")
    button(phone, "Doubles").tap()
    expect(phone.get_by_text("12 + 12 = 24").filter(visible=True)).to_have_count(1)
    inspect(phone, "goals-island-phone")

    tablet = join(classroom.pairs[0], TABLET)
    classroom.tablet(classroom.pairs[1])
    button(tablet, f"Map of {child.given}").tap()
    expect(tablet.locator(".boat")).to_be_in_viewport()
    inspect(tablet, "goals-map")
    for _ in range(3):
        button(tablet, "Sail back").tap()
    expect(tablet.locator(".sea > li").first).to_be_in_viewport()
    button(tablet, "The 7 times table").tap()
    expect(tablet.locator(".ashore:visible li:not(.found)")).to_have_text(["7 × 12"])
    inspect(tablet, "goals-island")
    tablet.keyboard.press("Escape")
    expect(button(tablet, "The 7 times table")).to_be_focused()

    projector = staff_page(f"/lessons/{classroom.lesson.pk}/projector/", PROJECTOR)
    expect(projector.locator(".race-strip")).to_contain_text("5 days left")

    # A game takes the tablet back, and its result has the badge that was earned meanwhile.
    classroom.play()
    expect(tablet.locator("oy-map")).to_have_count(0)
    play(ours, child, SEVENS[-1:])
    classroom.teacher.must(classroom.teacher.control("end"))
    expect(tablet.locator(".new-badges")).to_contain_text("Whole table")
    expect(tablet.locator(".next-goal")).to_be_visible()
    inspect(tablet, "goals-result")
    expect(projector.locator(".contest-race")).to_contain_text("House week")
    inspect(projector, "contest-on-the-projector")
    projector.close()

    desk.goto(f"{url}/classes/{ours.pk}/rewards/")
    inspect(desk, "goals-teacher")
    press(desk, "For progress")
    inspect(desk, "goals-certificates")
    assert desk.locator(".logo").first.evaluate("logo => logo.naturalWidth") == 512
    paper, count = desk.pdf(prefer_css_page_size=True), desk.locator(".certificate").count()
    assert len(re.findall(rb"/Type /Page\b", paper)) == (count + 1) // 2
    if folder := os.environ.get("OYCLASS_SHOTS"):
        (Path(folder) / "goals-certificates.pdf").write_bytes(paper)
