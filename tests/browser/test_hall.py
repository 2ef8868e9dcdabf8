"""A lobby too large to show whole, on a tablet, the projector and its organiser's page."""

import json

from django.conf import settings
from playwright.sync_api import expect

from competitions.lessons.access import TABLET_COOKIE
from competitions.lessons.joining import planned_partners
from competitions.lessons.models import Lesson
from competitions.matches.models import Match, Sitting
from competitions.roster.models import Pupil, SchoolClass
from tests.support.browser import LAPTOP, PROJECTOR, button, inspect, said
from tests.support.classroom import session_for
from tests.support.cup import Cup
from tests.support.school import add_pupils, make_staff, put_on_tablets
from tests.support.server import eventually
from tests.support.sockets import Socket

# Keeps the page's socket in `window.socket`, so the test can cut it or fake a server message.
KEEP_SOCKETS = """
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); window.socket = this; }
};
"""


def dismiss(page, reason):
    page.evaluate("data => socket.onmessage({data})", json.dumps({"type": "bye", "reason": reason}))


def classes_seated():
    return set(Sitting.objects.values_list("pupil__enrolments__school_class", flat=True))


def test_a_hall_checks_in_by_class_and_its_organiser_finds_a_table(server, school, screens):
    classes = [SchoolClass.objects.create(school=school, name=f"Room {n}") for n in range(4, 11)]
    for place, each in enumerate(classes):
        # The first class's names are so long that they are sent in several frames.
        given, size = ("Kid", 4) if place else ("小" * 70, 78)
        add_pupils(each, [f"{given}{place}x{n} Family" for n in range(size)])
    SchoolClass.objects.filter(name="Room 10").update(picture_passwords=True)
    Pupil.objects.filter(given="Kid6x0").update(given="Zoë", picture_password="000")
    organiser = make_staff(school, "coordinator")
    cup = Cup(organiser, classes, format="mixer", table_size=3)
    cup.do("open")
    cup.do("hold")
    lesson = Lesson.objects.get()
    ours = set(Pupil.objects.filter(given__in=["Zoë", "Kid1x0"]).values_list("pk", flat=True))
    others = ([each for each in pair if each not in ours] for pair in planned_partners(lesson))
    sockets = [
        Socket(server, lesson.pk, "tablet", f"{TABLET_COOKIE}={token}", version=2)
        for _device, token in put_on_tablets(lesson, [pair for pair in others if pair])
    ]

    cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_for(organiser)}
    page, projector = (screens.open(s, [cookie | {"url": server.url}]) for s in (LAPTOP, PROJECTOR))
    tablet = screens.open()
    for each in (page, tablet):
        each.add_init_script(KEEP_SOCKETS)
    projector.goto(f"{server.url}/lessons/{lesson.pk}/projector/")
    expect(projector.get_by_text("100 of 102 are here")).to_be_visible()

    # Children of two classes share a tablet, which loses its socket while they pick.
    tablet.goto(f"{server.url}/join/{lesson.link}/")
    expect(tablet.locator(".classes button")).to_have_text([each.name for each in classes])
    button(tablet, "Room 4").tap()
    expect(tablet.locator(".names button")).to_have_count(78)
    button(tablet, "Another class").tap()
    button(tablet, "Room 10").tap()
    button(tablet, "Zoë").tap()
    expect(tablet.locator(".name.partner")).to_have_count(1)
    button(tablet, "Another class").tap()
    tablet.evaluate("socket.close()")
    button(tablet, "Room 5").tap()
    button(tablet, "Kid1x0").tap()
    expect(tablet.locator(".name[aria-pressed=true] bdi")).to_have_text(["Zoë", "Kid1x0"])
    button(tablet, "That’s us").tap()
    for _ in range(3):
        tablet.locator(".picture-pad button").first.tap()
    expect(said(tablet, "You’re in!")).to_be_visible()
    expect(projector.locator(".class-counts .complete")).to_have_count(7)
    inspect(projector, "hall-check-in-projector")
    dismiss(tablet, "full")
    button(tablet, "Try again").tap()
    expect(said(tablet, "You’re in!")).to_be_visible()

    page.goto(f"{server.url}/lessons/{lesson.pk}/")
    button(page, "Start now").tap()
    expect(page.locator(".tables .table")).to_have_count(12)
    expect(projector.get_by_text("tables are still playing")).to_be_visible()
    # One table may be waiting for the shared tablet, and the draw may have put a whole class at it.
    playing = classes_seated()
    assert len(playing) >= len(classes) - 1
    expect(projector.locator(".race li")).to_have_count(len(playing))
    inspect(projector, "hall-playing-projector")
    inspect(page, "hall-organiser")
    dismiss(page, "unsendable")
    button(page, "Try again").tap()
    last = Match.objects.latest("table").table
    page.get_by_role("searchbox").fill(str(last))
    expect(page.locator(".tables .table h2")).to_have_text([f"Table {last}"])
    page.get_by_role("searchbox").fill("zoe")
    expect(page.locator(".register li bdi")).to_have_text(["Zoë Family · Room 10"])
    # "End game" also ends the tables that the page is not showing.
    started = list(Match.objects.values_list("pk", flat=True))
    button(page, "End game").tap()
    button(page, "Yes, end it").tap()
    eventually(lambda: not Match.objects.filter(pk__in=started, status="playing").exists())
    for each in sockets:
        each.close()
