"""A house week across three classes that play on different days, from its form to certificates."""

from collections import Counter, defaultdict
from datetime import UTC, datetime, time, timedelta

from django.conf import settings
from playwright.sync_api import expect

from competitions.matches.models import Attempt
from competitions.reports.models import Display
from competitions.roster.models import Pupil, SchoolClass, Teaching
from tests.browser.test_fast_start import counted
from tests.support.browser import (
    LAPTOP,
    TABLET,
    answer,
    inspect,
    link,
    pick_names,
    press,
    said,
    tab,
)
from tests.support.classroom import Classroom, session_for
from tests.support.school import add_pupils, make_staff
from tests.support.server import eventually

CLASSES = {
    "Ash": ("1", ["Ada Quill", "Ben Wren", "Chloé Marsh"]),
    "Elm": ("2", ["Eli Brook", "Farah Reed", "Gus Thorn"]),
    "Oak": ("2", ["Ida Fern", "Jon Moss", "Kit Vale"]),
}
"""In each class, the first two children are Foxes and the third is a Whale."""
FOXES = {name.split()[0] for _grade, names in CLASSES.values() for name in names[:2]}


def by_hand():
    """Each house's total stars and number of children, worked out independently of the contest."""
    stars, children = Counter(), defaultdict(set)
    for given, earned in Attempt.objects.filter(stars__gt=0).values_list("pupil__given", "stars"):
        house = "Foxes" if given in FOXES else "Whales"
        stars[house] += earned
        children[house].add(given)
    return {house: (stars[house], len(each)) for house, each in children.items()}


def test_a_house_week_across_three_classes_runs_to_certificates(server, school, screens, clock):
    def go_to(day):
        morning = datetime.combine(day, time(9), UTC)
        server.step("wall", (morning - clock.now).total_seconds())
        clock.now = morning

    def desk_of(staff, size):
        session = session_for(staff)
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session, "url": server.url}
        return screens.open(size, [cookie])

    def open_class(ours):
        desk.goto(f"{server.url}/classes/{ours.pk}/")

    foxes = school.houses.create(name="Foxes", mascot="fox", colour="orange")
    whales = school.houses.create(name="Whales", mascot="whale", colour="blue")
    teacher, classes = make_staff(school), []
    for name, (grade, names) in CLASSES.items():
        classes.append(SchoolClass.objects.create(school=school, name=name, grade=grade))
        Teaching.objects.create(staff=teacher, school_class=classes[-1])
        add_pupils(classes[-1], names)
    Pupil.objects.update(house=whales)
    Pupil.objects.filter(given__in=FOXES).update(house=foxes)
    Pupil.objects.filter(given="Ben").update(never_display=True)
    today = school.today()
    sunday = today + timedelta(7 - today.isoweekday() % 7)

    # Sunday: the coordinator sets it up, and types nothing.
    go_to(sunday)
    office = desk_of(make_staff(school, "coordinator"), LAPTOP)
    taps = counted(office)
    office.goto(server.url)
    tab(office, "Compete")
    inspect(office, "contests-none")
    link(office, "House week")
    inspect(office, "contest-new")
    press(office, "Start the contest")
    assert taps == ["tap"] * 3
    expect(office.get_by_role("heading", name="Starts on Monday")).to_be_visible()

    # The classes share one set of tablets: Ash on Monday, Elm on Tuesday and Oak on Thursday.
    desk, tablets = desk_of(teacher, TABLET), [screens.open(), screens.open()]
    for ours, after, waiting in zip(
        classes, (1, 2, 4), ("Ash, Elm, Oak", "Elm, Oak", "Oak"), strict=True
    ):
        go_to(sunday + timedelta(after))
        open_class(ours)
        link(desk, "House week")
        expect(desk.get_by_text(f"Yet to play: {waiting}", exact=True)).to_be_visible()
        if after == 2:
            expect(desk.get_by_role("heading", name="4 days left")).to_be_visible()
            inspect(desk, "contest-under-way")
        press(desk, f"Play a game that counts : {ours.name}")
        lesson = ours.lessons.get()
        pupils = sorted((each.pupil for each in ours.enrolled()), key=lambda each: each.given)
        called = [each.alias if ours.name == "Ash" else each.given for each in pupils]
        for tablet, names in zip(tablets, (called[:2], called[2:]), strict=True):
            tablet.goto(f"{server.url}/join/{lesson.link}/")
            pick_names(tablet, names)
            expect(said(tablet, "You’re in!")).to_be_visible()
        play(Classroom(server, ours, teacher), *tablets)
        desk.get_by_text("End the lesson", exact=True).tap()
        press(desk, "Yes, end the lesson")

    # The coordinator's page has been open all week, and shows the end by itself.
    go_to(sunday + timedelta(6))
    expect(office.locator(".champions p")).to_have_text("🏆 Whales")
    inspect(office, "contest-won")
    sums = by_hand()
    assert {house: count for house, (_stars, count) in sums.items()} == {"Foxes": 6, "Whales": 3}
    scores = {house: int(stars / count + 0.5) for house, (stars, count) in sums.items()}
    shown = office.locator(".contest-board tbody")
    expect(shown.locator("th bdi")).to_have_text(["Whales", "Foxes"])
    expect(shown.locator("td b")).to_have_text([str(scores["Whales"]), str(scores["Foxes"])])

    Display.objects.create(school=school, link="hall")
    office.goto(f"{server.url}/hall/hall/")
    expect(office.locator(".race-winners")).to_contain_text("Champion! Whales")
    inspect(office, "contest-hall")

    open_class(classes[0])
    link(desk, "House week")
    link(desk, "Why? Foxes")
    expect(desk.locator(".sum")).to_contain_text(f"{sums['Foxes'][0]} ÷ 6")
    inspect(desk, "contest-why")
    link(desk, "House week")
    link(desk, "Certificates")
    expect(desk.locator(".certificate h2")).to_have_text(["Champion!", "Well played!"])
    tab(desk, "Children of Ash")
    certificates = desk.locator(".certificate")
    expect(certificates).to_contain_text(["Ada Quill", "played for Foxes", "Chloé Marsh"])
    expect(certificates.locator("h2")).to_have_text(["Well played!", "Well played!", "Champion!"])
    assert "Ben" not in desk.content()
    inspect(desk, "contest-certificates")
    assert [desk.pdf(format=f).count(b"/Type /Page\n") for f in ("A4", "Letter")] == [2, 2]


def play(room, fox, whale):
    """Both tablets get one right. The Whale works for longer at it, which earns more stars."""
    answers = Attempt.objects.filter(school_class=room.school_class, correct=True)
    room.play()
    room.let_pass(15)
    assert answer(fox)
    eventually(lambda: answers.count() == 2)
    room.let_pass(6)
    assert answer(whale)
    eventually(lambda: answers.count() == 3)
    room.close()
