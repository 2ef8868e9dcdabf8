"""A tournament across two classes, from its form to its champion."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from playwright.sync_api import expect

from competitions.lessons.access import TABLET_COOKIE
from competitions.lessons.joining import admit
from competitions.lessons.models import Lesson
from competitions.matches.models import Attempt
from competitions.roster.models import Pupil, SchoolClass
from competitions.tournaments.models import Tournament
from tests.support.browser import LAPTOP, MOVING, PROJECTOR, button, inspect, pick_names, said
from tests.support.child import Child
from tests.support.classroom import session_for
from tests.support.cup import Cup
from tests.support.school import add_pupils, make_staff, pair_ids
from tests.support.server import eventually
from tests.support.sockets import Socket

CLASSES = {
    "Ash": ["Ada Quill", "Ben Wren", "Chloé Marsh", "Dev Heron"],
    "Elm": ["Eli Brook", "Farah Reed", "Gus Thorn", "Hana Vale"],
}


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def set_up(page, start):
    link(page, "Compete").tap()
    link(page, "Tournaments").tap()
    link(page, "New tournament").tap()
    page.get_by_label("Name", exact=True).fill("Spring Cup")
    for choice in ("Ash", "Elm", "Knockout"):
        page.locator(".choices b", has_text=choice).tap()
    expect(page.get_by_text("A round needs 4 tablets")).to_be_visible()
    page.get_by_label("Day", exact=True).fill(f"{start:%Y-%m-%d}")
    page.get_by_label("Time", exact=True).fill(f"{start:%H:%M}")
    page.get_by_label("Room").fill("Hall")
    inspect(page, "tournament-new")
    button(page, "Create the tournament").tap()
    link(page, "Rules").tap()
    page.get_by_text("Options for Slap Match").tap()
    page.get_by_label("Start with a practice round").uncheck()
    inspect(page, "tournament-rules")
    button(page, "Save").tap()
    link(page, "Now").tap()
    expect(page.get_by_text("The lobby opens by itself")).to_be_visible()


def win(child, staff):
    """The child takes a target, at a table whose other side never moves."""
    match = eventually(
        lambda: child.page.evaluate("document.querySelector('oy-tablet').lesson.matches[0]")
    )
    before = Attempt.objects.count()
    for _ in range(60):
        view = staff.wait("view", match=match["id"])["view"]
        if Attempt.objects.count() > before and view["phase"] == "result":
            return
        if view["phase"] == "play" and Attempt.objects.count() == before:
            child.page.wait_for_function(
                f"() => document.querySelector('oy-tablet').tables[0]?.view.cue >= {view['cue']}"
            )
            if child.slap_match():
                eventually(lambda: Attempt.objects.count() > before)
        staff.ask(staff.control("next", match["id"]))


def check_in_by_house(server, organiser, classes, projector, tablet):
    houses = {"dragon": ["Ada", "Chloé", "Eli", "Gus"], "eagle": ["Ben", "Dev", "Farah", "Hana"]}
    for mascot, names in houses.items():
        house = organiser.school.houses.create(name=mascot.title(), mascot=mascot, colour="red")
        Pupil.objects.filter(given__in=names).update(house=house)
    Cup(organiser, classes, kind="houses").do("open")
    lesson = Lesson.objects.latest("pk")
    projector.goto(f"{server.url}/lessons/{lesson.pk}/projector/")
    tablet.goto(f"{server.url}/join/{lesson.link}/")
    button(tablet, "Ash").tap()
    for name in ("Ada Dragon", "Ben Eagle"):
        button(tablet, name).tap()
    expect(tablet.get_by_text("You are in different houses")).to_be_visible()
    button(tablet, "Ben Eagle").tap()
    pick_names(tablet, ["Chloé Dragon"])
    expect(tablet.locator(".scene .side")).to_contain_text("Dragon")
    expect(projector.locator(".house-count b")).to_have_text(["2/4", "0/4"])
    expect(projector.locator(".arrivals").first.locator("bdi")).to_have_text(houses["dragon"])


def test_a_scheduled_tournament_across_two_classes_runs_to_a_champion(server, school, screens):
    classes = [SchoolClass.objects.create(school=school, name=name) for name in CLASSES]
    for each in classes:
        add_pupils(each, CLASSES[each.name])
    organiser = make_staff(school, "coordinator")
    session = session_for(organiser)
    cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session, "url": server.url}
    page = screens.open(LAPTOP, [cookie])
    page.goto(server.url)
    start = (timezone.now() + timedelta(hours=2)).replace(second=0, microsecond=0)
    set_up(page, start)

    # The lobby opens on time, and a restart just then does not open a second.
    assert not Lesson.objects.exists()
    server.step("wall", (start - timezone.now()).total_seconds())
    lesson = eventually(Lesson.objects.first)
    server.kill()
    server.start()
    server.step("wall", (start - timezone.now()).total_seconds())
    link(page, "Go to the lobby").tap()
    projector = screens.open(PROJECTOR, [cookie], **MOVING)
    projector.goto(f"{server.url}/lessons/{lesson.pk}/projector/")
    staff = Socket(server, lesson.pk, "teacher", f"{cookie['name']}={session}")
    tablet = screens.open()
    tablet.goto(f"{server.url}/join/{lesson.link}/")
    expect(said(tablet, "Which is your class?")).to_be_visible()
    inspect(tablet, "tournament-classes")
    button(tablet, "Ash").tap()
    inspect(tablet, "tournament-names")
    pick_names(tablet, ["Ada", "Ben"])
    expect(said(tablet, "Round 1 starts soon")).to_be_visible()
    expect(page.get_by_text("1 of 4 has checked in")).to_be_visible()
    inspect(page, "tournament-check-in")
    inspect(projector, "tournament-check-in-projector")
    others = []
    for pair in [*pair_ids(classes[0])[1:], *pair_ids(classes[1])]:
        others.append(Socket(server, lesson.pk, "tablet", f"{TABLET_COOKIE}={admit(lesson)[1]}"))
        others[-1].must({"type": "names", "pupils": pair})

    for number in (1, 2):
        # Nobody has touched the tablet: it has gone to its table by itself.
        expect(tablet.get_by_role("list", name="How to play")).to_be_visible()
        expect(projector.get_by_text(f"Round {number}", exact=True).first).to_be_visible()
        win(Child(tablet), staff)
        button(page, "End game").tap()
        button(page, "Yes, end it").tap()
        expect(tablet.get_by_role("heading", name="You won!")).to_be_visible()
        # The other table never played, so it is settled with real cards.
        expect(page.get_by_text("Stopped with no result")).to_be_visible()
        inspect(page, "tournament-stopped")
        link(page, "Type in results").tap()
        expect(page.get_by_label("Place of")).to_have_count(2)
        for place, field in enumerate(page.get_by_label("Place of").all(), 1):
            field.select_option(str(place))
        inspect(page, "tournament-type-in")
        button(page, "Save the results").tap()
        if number == 1:
            expect(said(tablet, "Round 2 starts soon")).to_be_visible()
            inspect(tablet, "tournament-between")
            server.step("wall", 21)

    expect(page.locator(".champions")).to_contain_text("Ada & Ben")
    expect(said(tablet, "You have won the tournament")).to_be_visible()
    expect(projector.locator(".podium .first")).to_contain_text("Ada & Ben")
    expect(projector.locator(".board li").first).to_contain_text("Ada & Ben")
    inspect(projector, "tournament-champion-projector")
    assert (Lesson.objects.count(), Tournament.objects.get().status) == (1, "finished")
    for each in (staff, *others):
        each.close()

    cup = f"{server.url}/tournaments/{Tournament.objects.get().pk}/"
    page.goto(cup + "standings/")
    expect(page.locator(".bracket section").last.locator(".through")).to_contain_text("Ada & Ben")
    for path in ("standings", "entrants", "schedule", "log", "display", "paper/certificates"):
        page.goto(f"{cup}{path}/")
        inspect(page, f"tournament-{path.split('/')[-1]}")
    # Eight children, two to a sheet.
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 4
    for path in ("calendar", "boards"):
        page.goto(f"{server.url}/{path}/")
        inspect(page, path)
    check_in_by_house(server, organiser, classes, projector, tablet)
