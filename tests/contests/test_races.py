"""Contests on the hall display, a lesson's projector and a child's own page."""

from dataclasses import replace
from datetime import time

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from competitions.contests.running import run_contests
from competitions.lessons.joining import open_lesson
from competitions.lessons.models import Lesson
from competitions.matches.models import Credit, Match
from competitions.reports.models import Display
from competitions.reports.race import Runner, race_of
from tests.support.contest import earn, make_contest, make_houses, pass_days, pupils_of
from tests.support.own import browser_of, open_home
from tests.support.record import record
from tests.support.school import make_class, pair_ids


def soup(response):
    assert response.status_code == 200
    return BeautifulSoup(response.text, "html.parser")


def lanes(response):
    """The place, name and score in each lane of the race."""
    rows = soup(response).select(".lanes li:not(.pack)")
    return [tuple(row.select_one(e).text for e in (".rank", "bdi", ".score")) for row in rows]


@pytest.fixture
def noon(clock):
    clock.now = clock.now.replace(hour=12)
    return clock


@pytest.fixture
def classes(teacher, noon):
    """Ash leads, and Oak is last."""
    made = [make_class(teacher, 2, name) for name in ("Ash", "Elm", "Fir", "Oak")]
    for ours, stars in zip(made, (80, 60, 40, 20), strict=True):
        earn(ours, stars)
    return made


@pytest.fixture
def hall(client, school):
    Display.objects.create(school=school, link="hall")
    return lambda turn=0: client.get(f"/hall/hall/?turn={turn}")


@pytest.mark.parametrize(
    ("places", "shown"),
    [
        ([1, 2], [1]),
        ([1, 1], [1, 1]),
        ([1, 2, 3], [1]),
        ([1, 2, 2, 2], [1]),
        ([1, 2, None, None], [1, 2]),
        (range(1, 41), [1, 2, 3, 4, 5]),
        ([1] + [2] * 15 + [17] * 24, [1]),
        ([None] * 40, []),
    ],
)
def test_only_the_top_half_has_lanes(places, shown):
    runners = [Runner(str(n), "", "", e, 99 - e if e else 0, "") for n, e in enumerate(places)]
    race = race_of("", "", "", runners, gone=0.5, over=False, top=5, everyone=False)
    assert [each.place for each in race.lanes] == shown
    assert race.others == len(places) - len(shown)


@pytest.mark.parametrize("over", [False, True])
def test_a_race_looks_the_same_wherever_a_hidden_side_stands(over):
    def drawn(hidden_score):
        scores = {"Ash": 80, "Elm": 60, "Fir": 40, "Oak": 20, "Hidden": hidden_score}
        runners = [
            Runner(name, "", "", 1 + sum(e > n for e in scores.values()) if n else None, n, "")
            for name, n in sorted(scores.items(), key=lambda each: -each[1])
        ]
        runners = [replace(each, hidden=each.name == "Hidden") for each in runners]
        return race_of("", "", "", runners, gone=0.5, over=over, top=5, everyone=False)

    first, *others = map(drawn, (90, 80, 70, 30, 10, 0))
    assert others == [first] * 5
    assert [each.runner.name for each in first.lanes] == ["Ash", "Elm"]
    assert "Champion" not in first.headline


def test_the_hall_shows_contests_in_turn_and_a_winner_for_a_week(school, classes, hall, noon):
    make_contest(school, name="Class race", days=1)
    make_houses(school)
    make_contest(school, "house-week", days=3)
    assert lanes(hall()) == [("1", "Ash", "80"), ("2", "Elm", "60")]
    assert "Last day!" in hall().text
    assert "Oak" not in hall().text
    assert [name for _place, name, _score in lanes(hall(1))] == ["Blue", "Red"]
    assert "3 days left" in hall(1).text
    pass_days(noon, 1)
    assert soup(hall(1)).select_one(".race-winners").text.split() == ["🏆", "Champion!", "Ash"]
    pass_days(noon, 8)
    assert "Class race" not in hall(0).text + hall(1).text


def test_the_hall_obeys_its_switch_and_hidden_standings(school, classes, hall, noon):
    make_contest(school, name="Class race", days=1)
    school.classes.filter(name="Ash").update(show_standings=False)
    assert lanes(hall()) == [("1", "Elm", "60")]
    pass_days(noon, 1)
    assert "Ash" not in hall().text
    assert "Champion" not in hall().text
    school.classes.update(show_standings=False)
    assert "Class race" not in hall().text
    school.classes.update(show_standings=True)
    Display.objects.update(on=False)
    assert "Class race" not in hall().text


def test_a_projector_has_its_class_with_no_place_and_what_the_lesson_added(
    signed_in, teacher, school, classes
):
    oak = classes[-1]
    lesson = open_lesson(oak, teacher)
    board = f"/lessons/{lesson.pk}/board/"
    assert signed_in.get(board + "?contest=strip").text.strip() == ""
    make_contest(school, daily_cap=100)
    before = soup(signed_in.get(board)).select(".ours line")
    assert lanes(signed_in.get(board)) == [
        ("1", "Ash", "80"),
        ("2", "Elm", "60"),
        ("", "Oak", "20"),
    ]
    assert "from this lesson" not in signed_in.get(board).text
    (answer,) = earn(oak, [15])
    Match.objects.filter(seats=answer.seat).update(lesson=lesson)
    run_contests()
    # The length of our lane must not show how far behind the class is.
    assert soup(signed_in.get(board)).select(".ours line") == before
    (answer,) = earn(oak, [500])
    Match.objects.filter(seats=answer.seat).update(lesson=lesson)
    # The child had 20 before the lesson, and the cap is 100.
    assert "<b>+80</b> stars from this lesson" in signed_in.get(board).text
    assert "Oak" in signed_in.get(board + "?contest=strip").text
    school.classes.filter(pk=oak.pk).update(show_standings=False)
    for shape in ("", "?contest=strip", "?contest=race", "?turn=1"):
        assert signed_in.get(board + shape).text.strip() == ""


def test_a_projectors_contests_take_every_other_turn(signed_in, teacher, school, classes):
    ours = make_class(teacher, 8, "Yew")
    lesson = open_lesson(ours, teacher)
    record(ours, pair_ids(ours), (1, 2, 3, 4))
    Credit.objects.update(lesson=lesson)
    Lesson.objects.filter(pk=lesson.pk).update(ended_at=None)
    for name in ("One", "Two"):
        make_contest(school, name=name)
    turns = (signed_in.get(f"/lessons/{lesson.pk}/board/?turn={n}") for n in range(4))
    titles = [soup(each).h2.text for each in turns]
    assert (titles[0], titles[1::2]) == ("Today’s top players", ["One", "Two"])


def share(browser):
    found = soup(browser.get("/me/")).select_one(".race-share")
    return found["data-today"], len(found.select("i.lit")), len(found.select("i"))


def test_a_child_sees_their_side_and_their_share_and_is_never_urged_on(school, classes, noon):
    oak = classes[-1]
    child = pupils_of(oak)[0]
    open_home(school, child)
    child.refresh_from_db()
    at_school, at_home = browser_of(child, oak), browser_of(child, oak, at_home=True)
    make_contest(school, daily_cap=100, from_time=time(9), until_time=time(13))
    assert lanes(at_school.get("/me/"))[-1] == ("", "Oak", "20")
    assert "Fir" not in at_school.get("/me/").text
    assert share(at_school) == ("counts", 1, 5)
    assert share(at_home) == ("at-school", 1, 1)
    earn(oak, [79])
    assert share(at_school) == ("counts", 4, 5)
    noon.go(hours=1)
    assert share(at_school) == ("resting", 4, 4)
    earn(oak, [30])
    assert share(at_school) == ("full", 5, 5)
    school.classes.filter(pk=oak.pk).update(show_standings=False)
    assert lanes(at_school.get("/me/")) == []
    assert share(at_school) == ("full", 5, 5)


def test_a_childs_page_asks_no_more_for_more_sides_or_past_three_contests(teacher, school, classes):
    browser = browser_of(pupils_of(classes[0])[0], classes[0])

    def queries():
        browser.get("/me/")
        with CaptureQueriesContext(connection) as asked:
            assert len(soup(browser.get("/me/")).select(".own-race")) == 3
        return len(asked)

    for _ in range(3):
        make_contest(school)
    few = queries()
    for n in range(4):
        earn(make_class(teacher, 2, f"Class {n}"), 30)
        make_contest(school)
    run_contests()
    assert queries() == few
