"""A child's own practice, on its screen."""

import pytest
from playwright.sync_api import expect

from competitions.matches.models import Attempt, Entry
from competitions.practice.activities import Activity
from competitions.practice.learner import Learner
from competitions.practice.models import PracticeSession
from competitions.practice.sessions import unfinished
from competitions.practice.signing_in import COOKIE, cookie_for
from competitions.practice.work import checks_set_for, set_check
from tests.support.browser import button, inspect, said, settle
from tests.support.office import pupils_of
from tests.support.practising import begun, open_practice, play_to_the_end
from tests.support.server import eventually

PHONE = {"width": 390, "height": 664}
"""What Safari leaves of a 390 by 844 screen."""


@pytest.fixture
def child(school_class):
    return Learner(pupils_of(school_class)[0], school_class)


def test_a_daily_practice_runs_from_one_button_to_a_kind_end(screens, server, child):
    page = open_practice(screens, server, child, size=PHONE)
    expect(page.get_by_role("img", name="Part 1 of")).to_be_visible()
    expect(page.locator("oy-tablet button.primary")).to_be_visible()
    inspect(page, "practice-start")
    assert play_to_the_end(page, server) > 0

    session = PracticeSession.objects.get()
    right = Attempt.objects.filter(pupil=child.pupil, correct=True).count()
    assert session.finished_at
    assert session.steps.count() == len(session.activities)
    expect(said(page, f"You got {right} right.")).to_be_visible()
    inspect(page, "practice-end")

    # On slow Wi-Fi the result comes late, and must not move the button from under a finger.
    held = []
    page.route("**/*?session=*", lambda route: held.append(route))
    page.reload()
    expect(said(page, f"You got {right} right.")).to_be_visible()
    settle(page)
    back = page.get_by_role("link", name="Back to my page")
    before = back.bounding_box()
    eventually(lambda: back.is_visible() and held)[0].continue_()
    expect(page.locator(".own-results")).to_be_visible()
    assert back.bounding_box() == before
    assert PracticeSession.objects.count() == 1


def test_learning_the_list_and_set_tests_are_played_on_the_same_screen(screens, server, child):
    ours, today = child.school_class, child.today()
    page = open_practice(screens, server, child, "learn-words", size=PHONE)
    expect(said(page, "That one is not on your page just now")).to_be_visible()
    ours.spelling_lists.create(words=["because", "island"], starts_on=today)
    spelling, tables = (set_check(ours, s, today, today) for s in ("spelling-test", "tables-check"))
    for do, answers in (("learn-words", 2), (f"work-{spelling.pk}", 2), (f"work-{tables.pk}", 25)):
        page.goto(f"{server.url}/me/practise/?do={do}")
        assert play_to_the_end(page, server) >= answers
        inspect(page, f"practice-{do}-end")
    assert checks_set_for(child) == []
    assert Attempt.objects.filter(game="tables-check", correct=True).count() == 25
    assert PracticeSession.objects.exclude(finished_at=None).count() == 3


def test_a_child_who_walks_away_loses_nothing_and_makes_way_for_the_next(screens, server, child):
    session = begun(child, Activity("fact-check", ("2 + 3", "4 + 4", "9 - 2")))
    cookie = {"name": COOKIE, "value": cookie_for(child), "url": server.url}
    page = screens.open(PHONE, [cookie])
    page.clock.install()
    page.goto(f"{server.url}/me/practise/?do=daily")
    button(page, "Start").tap()
    expect(said(page, "2 + 3 = ?")).to_be_visible()
    for key in ("5", "OY!"):
        page.get_by_role("button", name=key, exact=True).tap()
    expect(said(page, "4 + 4 = ?")).to_be_visible()
    inspect(page, "practice-check")

    written = Entry.objects.count()
    page.clock.fast_forward(61_000)
    expect(said(page, "Are you still there?")).to_be_visible()
    # The server notes the time at which it stopped the clock.
    eventually(lambda: Entry.objects.count() > written)
    inspect(page, "practice-away")
    button(page, "Carry on").tap()
    expect(said(page, "4 + 4 = ?")).to_be_visible()
    page.get_by_role("link", name="Stop").tap()
    page.wait_for_url("**/me/")
    assert unfinished(child) == session

    page.go_back()
    expect(said(page, "Get ready!")).to_be_visible()
    page.clock.fast_forward(61_000)
    expect(said(page, "Are you still there?")).to_be_visible()
    following = Learner(pupils_of(child.school_class)[1], child.school_class)
    page.context.add_cookies([cookie | {"value": cookie_for(following)}])
    button(page, "Carry on").tap()
    page.wait_for_url("**/me/")
    assert Attempt.objects.get().pupil == child.pupil

    page.goto(f"{server.url}/me/practise/?do={session.do}")
    expect(said(page, "That one is not on your page just now")).to_be_visible()
    page.clock.fast_forward(121_000)
    page.wait_for_url("**/me/")


def test_a_set_spelling_test_waits_for_a_teacher_who_reads_slowly(screens, server, child):
    ours, today = child.school_class, child.today()
    ours.spelling_lists.create(words=["because", "island"], starts_on=today)
    work = set_check(ours, "spelling-test", today, today)
    page = screens.open(PHONE, [{"name": COOKIE, "value": cookie_for(child), "url": server.url}])
    page.clock.install()
    page.goto(f"{server.url}/me/practise/?do=work-{work.pk}")
    for waiting_at in (button(page, "Start"), page.get_by_role("button", name="b", exact=True)):
        expect(waiting_at).to_be_visible()
        page.clock.fast_forward(290_000)
        assert page.evaluate("document.querySelector('oy-tablet').connection.dismissed") is None
        waiting_at.tap()
    page.clock.fast_forward(301_000)
    button(page, "Carry on").tap()
    expect(page.locator(".spelled")).to_have_text("b")
