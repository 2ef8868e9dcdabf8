"""A shared tablet that goes from child to child, and a phone at home through nginx."""

import re
from datetime import timedelta

from django.conf import settings
from playwright.sync_api import expect

from competitions.lessons.joining import open_lesson, tablet_groups
from competitions.practice.work import set_check
from competitions.roster.models import Pupil, SchoolClass
from tests.support.browser import LAPTOP, TABLET, UPRIGHT, button, inspect, link, press, said
from tests.support.classroom import session_for
from tests.support.needs import need
from tests.support.office import pupils_of
from tests.support.record import attempt, record, spelled
from tests.support.school import pair_ids
from tests.support.server import Server, free_port
from tests.support.services import Nginx, find

PHONE = {"width": 390, "height": 844}
TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"
WORDS = "said they friend because people water february laugh"


def with_a_past(ours):
    """Returns the class's first child, who is given words, a check, answers and practice."""
    child, today = pupils_of(ours)[0], ours.school.today()
    answers = [each for n in range(4) for each in (attempt(n), spelled(n, "friend"))]
    record(ours, pair_ids(ours), (1, 2, 3, 4), answers)
    ours.spelling_lists.create(words=WORDS.split(), starts_on=today)
    set_check(ours, "fact-check", today, today + timedelta(days=1))
    for days_ago in (1, 3):
        day = today - timedelta(days=days_ago)
        child.practice_sessions.create(
            school_class=ours, day=day, activities=[], finished_at=f"{day}T09:00Z"
        )
    return child


def as_staff(screens, url, staff, **options):
    cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_for(staff), "url": url}
    return screens.open(LAPTOP, [cookie], **options)


def heading(page, name):
    return expect(page.get_by_role("heading", name=name))


def test_a_tablet_goes_from_child_to_child_and_into_a_lesson(
    server, screens, school_class, teacher
):
    child, second = with_a_past(school_class), pupils_of(school_class)[1]
    desk = as_staff(screens, server.url, teacher)
    desk.goto(f"{server.url}/classes/{school_class.pk}/practice/")
    link(desk, "Class link")
    press(desk, "Make the link")
    inspect(desk, "class-link")

    tablet = screens.open(TABLET)
    tablet.clock.install()
    tablet.goto(desk.get_by_label("Link", exact=True).input_value())
    inspect(tablet, "own-pictures")
    press(tablet, child.given)
    heading(tablet, child.given).to_be_visible()
    inspect(tablet, "own-page")
    tablet.set_viewport_size(UPRIGHT)
    inspect(tablet, "own-page-upright")
    tablet.set_viewport_size(TABLET)
    press(tablet, "Not me")

    # A tap keeps the child's page open, and a long idle time closes it.
    press(tablet, second.given)
    tablet.clock.fast_forward(75_000)
    expect(tablet.get_by_role("alert")).to_contain_text("Are you still there?")
    tablet.get_by_role("heading", name="My garden").tap()
    tablet.clock.fast_forward(60_000)
    heading(tablet, second.given).to_be_visible()
    tablet.clock.fast_forward(31_000)
    heading(tablet, "Tap your picture").to_be_visible()
    tablet.goto(f"{server.url}/me/")
    heading(tablet, "Tap your picture").to_be_visible()

    SchoolClass.objects.update(picture_passwords=True)
    Pupil.objects.update(picture_password="012", large_text=True, high_contrast=True)
    press(tablet, child.given)
    for last in ("Tree", "House"):
        button(tablet, "Dog").tap()
        button(tablet, "Fish").tap()
        press(tablet, last)
        if last == "Tree":
            expect(tablet.get_by_role("alert")).to_contain_text("Not those three")
            inspect(tablet, "own-password")
    expect(tablet.locator("html")).to_have_class(re.compile("large-text high-contrast"))

    lesson = open_lesson(school_class, teacher)
    tablet.clock.fast_forward(5000)
    expect(button(tablet, "Your lesson has started")).to_be_visible()
    inspect(tablet, "own-page-lesson")
    press(tablet, "Your lesson has started")
    expect(said(tablet, "You’re in!")).to_be_visible()
    assert list(tablet_groups(lesson).values()) == [[child.pk]]
    desk.goto(f"{server.url}/lessons/{lesson.pk}/")
    desk.evaluate("document.querySelector('form[action$=\"/end/\"]').submit()")
    link(tablet, "My page")
    heading(tablet, "Tap your picture").to_be_visible()


def test_a_slip_goes_home_and_its_code_is_in_no_address_referrer_or_log(
    database_url, screens, school_class, administrator, tmp_path
):
    need(find("nginx"), "this test needs nginx")
    child, port = with_a_past(school_class), free_port()
    url = f"https://127.0.0.1:{port}"
    env = {"DATABASE_URL": database_url, "REDIS_URL": settings.REDIS_URL}
    env |= {"OYCLASS_URL": url, "OYCLASS_BEHIND_PROXY": "1"}
    with (
        Server(settings.DATA_DIR, env=env) as server,
        Nginx(tmp_path, port, [server.port] * 2) as nginx,
    ):
        desk = as_staff(screens, url, administrator, ignore_https_errors=True)
        desk.goto(f"{url}/school/home/")
        desk.get_by_label("Children may practise at home").check()
        desk.get_by_label("internet addresses").fill("203.0.113.7")
        press(desk, "Save")
        inspect(desk, "home-settings")
        desk.goto(f"{url}/classes/{school_class.pk}/practice/")
        link(desk, "Home links")
        press(desk, "Make their slips")
        inspect(desk, "home-slips")
        code = desk.locator(".code b").first.inner_text()

        phone, sent = screens.open(PHONE, ignore_https_errors=True), []
        phone.context.on("request", lambda each: sent.append(each))
        phone.goto(f"{url}/home/#{code}")
        heading(phone, child.given).to_be_visible()
        inspect(phone, "own-page-phone")
        assert not phone.evaluate(TOO_WIDE)
        expect(phone.locator(".own-go")).to_be_in_viewport(ratio=1)
        link(phone, "Five minutes")
        link(phone, "Stop")
        expect(phone.locator(".own-go")).to_contain_text("Carry on")
        assert child.practice_sessions.latest("pk").at_home
        assert not any(code in f"{each.url} {each.headers}" for each in sent)

        desk.get_by_label("A slip is lost").select_option(str(child.pk))
        press(desk, "Replace the link")
        phone.reload()
        heading(phone, "Who is playing?").to_be_visible()
        inspect(phone, "own-nobody")
        phone.goto(f"{url}/home/#{code}")
        expect(phone.get_by_role("alert")).to_contain_text("ask your teacher for a new one")
        inspect(phone, "home-replaced")
        assert phone.url == f"{url}/home/"
        phone.get_by_label("Type the code").fill(desk.locator(".code b").inner_text().upper())
        press(phone, "Open my page")
        heading(phone, child.given).to_be_visible()
        logged = nginx.access_log.read_text() + server.output
    assert ('"/home"' in logged, code in logged, "Traceback" in logged) == (True, False, False)
