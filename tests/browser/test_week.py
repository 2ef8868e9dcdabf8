"""A teacher's whole week, from Sunday's planning to Friday's mark sheet."""

import csv
from datetime import UTC, datetime, time, timedelta

from django.conf import settings
from playwright.sync_api import expect

from competitions.matches.models import Attempt
from competitions.practice.models import PracticeSession
from tests.support.browser import (
    LAPTOP,
    answer,
    button,
    downloaded,
    inspect,
    link,
    pick_names,
    press,
    said,
    tab,
)
from tests.support.classroom import session_for
from tests.support.office import pupils_of
from tests.support.planning import plan_lesson
from tests.support.practising import play_to_the_end
from tests.support.running import end_by_next, next_step, plan_panel, start_todays_plan
from tests.support.spelling import VOICE, at_word, take_test, write

LIST = "friend - My friend came to tea.\nFebruary\nbecause"
NEXT_LIST = "water\npeople\nagain"


def test_a_week_from_the_plan_to_the_mark_sheet(server, screens, school_class, teacher, clock):
    def go_to(day):
        morning = datetime.combine(day, time(9), UTC)
        server.step("wall", (morning - clock.now).total_seconds())
        clock.now = morning

    def open_tab(*names):
        desk.goto(f"{server.url}/classes/{school_class.pk}/")
        tab(desk, *names)

    today = school_class.school.today()
    sunday = today + timedelta(7 - today.isoweekday() % 7)
    monday, *practice_days, friday = (sunday + timedelta(n) for n in range(1, 6))
    ada, ben, cy, dee = pupils_of(school_class)[:4]

    # Sunday, with nobody waiting: two weeks' words, Monday's lesson, and the children's way in.
    go_to(sunday)
    cookie = {
        "name": settings.SESSION_COOKIE_NAME,
        "value": session_for(teacher),
        "url": server.url,
    }
    desk = screens.open(LAPTOP, [cookie])
    for words, day in ((LIST, monday), (NEXT_LIST, monday + timedelta(7))):
        open_tab("Plan", "Spelling lists")
        desk.get_by_label("Type or paste").fill(words)
        desk.get_by_label("First day").fill(str(day))
        press(desk, "Save the list")
    plan_lesson(
        desk, "Monday", [("Learn the words", 5), ("Slap Match OY!", 10), ("Fact check", 4)], monday
    )
    open_tab("Practice")
    link(desk, "Class link")
    press(desk, "Make the link")
    class_link = desk.get_by_label("Link", exact=True).input_value()

    # Monday: once the tablets are in, the teacher taps nothing but Next.
    go_to(monday)
    open_tab("Today")
    lesson_link = start_todays_plan(desk, "Monday")
    tablet, other = screens.open(), screens.open()
    tablet.add_init_script(VOICE)
    for page, pair in ((tablet, (ada, ben)), (other, (cy, dee))):
        page.goto(lesson_link)
        pick_names(page, [each.given for each in pair])
        expect(said(page, "You’re in!")).to_be_visible()
    next_step(desk, "Learn the words")
    tablet.locator(".menu button").first.tap()
    button(tablet, "Start").tap()
    for number, word in enumerate(("friend", "February", "because"), 1):
        expect(tablet.locator(".question b")).to_have_text(word)
        button(tablet, "Cover it").tap()
        at_word(tablet, number)
        write(tablet, word)
    expect(plan_panel(desk)).to_contain_text("Finished: 1 of 4")
    next_step(desk, "Slap Match")
    for page in (tablet, other):
        button(page, "We’re here!").tap()
    answer(tablet)
    next_step(desk, "Fact check")
    expect(said(tablet, "Whose turn is it?")).to_be_visible()
    end_by_next(desk)
    expect(said(other, "The lesson is over")).to_be_visible()
    other.close()

    # Tuesday to Thursday: the class's link, a picture, and one button.
    for number, day in enumerate(practice_days, 1):
        go_to(day)
        tablet.goto(class_link)
        press(tablet, ada.given)
        expect(tablet.locator(".own-words li")).to_have_text(["friend", "February", "because"])
        link(tablet, "Five minutes, chosen for you")
        play_to_the_end(tablet, server, moves_a_game=1)
        link(tablet, "My page")
        expect(tablet.get_by_role("img", name="A flower")).to_have_count(number)
    inspect(tablet, "week-own-page")
    press(tablet, "Next child")
    practised = Attempt.objects.filter(pupil=ada, day__in=practice_days)
    assert set(practised.values_list("day", flat=True)) == set(practice_days)
    assert practised.filter(item__in=("friend", "february", "because")).exists()

    # Friday: the test, child after child on one tablet.
    go_to(friday)
    open_tab("Plan", "Spelling lists")
    link(desk, "Mark sheet")
    sheet = desk.url
    press(desk, "Give the test now")
    tablet.goto(f"{server.url}/join/{school_class.lessons.get(ended_at=None).link}/")
    pick_names(tablet, [ada.given, ben.given])
    for spellings in (["friend", "February", "becos"], ["frend", "february", "because"]):
        tablet.locator(".menu button").first.tap()
        take_test(tablet, spellings)
        button(tablet, "Done").tap()
    desk.goto(sheet)
    inspect(desk, "week-mark-sheet")
    rows = list(csv.reader(downloaded(desk, "CSV").decode("utf-8-sig").splitlines()))
    assert [row[2:] for row in rows if row[0] in (ada.name, ben.name)] == [
        [str(friday), "2", "3", "1", "1", "0", "friend", "February", "becos"],
        [str(friday), "1", "3", "0", "0", "1", "frend", "february", "because"],
    ]

    open_tab("Practice")
    expect(desk.get_by_role("row", name=ada.name).locator(".practised")).to_have_count(3)
    inspect(desk, "week-practice")
    days = csv.DictReader(downloaded(desk, "This table").decode("utf-8-sig").splitlines())
    assert [row["day"] for row in days] == list(map(str, practice_days))
    desk.goto(f"{server.url}/classes/{school_class.pk}/families/?pupil={ada.pk}&period=all")
    for words in ("practised alone on 3 days", "the newest last: 2/3", "words spelled correctly"):
        expect(desk.locator(".letter")).to_contain_text(words)
    inspect(desk, "week-family")

    # The next week has its own words, and the one that she missed comes back.
    go_to(monday + timedelta(7))
    tablet.goto(class_link)
    press(tablet, ada.given)
    expect(tablet.locator(".own-words li")).to_have_text(NEXT_LIST.split())
    link(tablet, "Five minutes, chosen for you")
    expect(tablet.get_by_role("img", name="Part 1 of")).to_be_visible()
    activities = PracticeSession.objects.latest("pk").activities
    assert "because" in {item for each in activities for item in each.get("items", ())}
