"""Every route, as everybody. A new route fails here until it is given a place."""

import re

import pytest
from django.test import Client
from django.urls import get_resolver

from competitions.lessons.joining import open_lesson
from competitions.roster.models import Pupil, Teaching
from competitions.words.models import Language
from games.words.letters import ENGLISH
from tests.support.classroom import game_form
from tests.support.cup import Cup
from tests.support.record import attempt, record
from tests.support.school import make_school, make_staff, pair_ids, put_on_tablets

OPEN = {"", "healthz", "sign-in/", "set-up/<str:token>/", "words.js", "play/", "play/progress/"}
OPEN |= {"join/", "join/<slug:link>/", "hall/<slug:link>/", "calendar/<slug:link>.ics"}
ANY_STAFF = {
    "sign-out/",
    "classes/new/",
    "tournaments/",
    "tournaments/new/",
    "calendar.ics",
    "demo/progress/",
}
CHANGED_BY_COORDINATOR = {"calendar/", "boards/", "school/houses/"}
ANY_STAFF |= CHANGED_BY_COORDINATOR
ADMINISTRATOR = {"school/", "school/reports/", "school/languages/", "school/languages/english/"}
ADMINISTRATOR |= {"school/languages/<int:language_id>/"}
ROUTES = [
    str(route.pattern)
    for entry in get_resolver().url_patterns
    for route in getattr(entry, "url_patterns", [entry])
]
OF_A_CLASS = [route for route in ROUTES if re.match(r"classes/<|lessons/<", route)]
OF_A_TOURNAMENT = [route for route in ROUTES if route.startswith("tournaments/<")]


@pytest.fixture
def lesson(school_class, teacher):
    return open_lesson(school_class, teacher)


def english_deck_of(school):
    return Language.objects.get_or_create(school=school, defaults={"letters": ENGLISH})[0]


def url(route, lesson, cup=None):
    values = {
        "class_id": lesson.school_class_id,
        "lesson_id": lesson.pk,
        "pupil_id": Pupil.objects.earliest("pk").pk,
        "table": "results",
        "tournament_id": cup and cup.pk,
        "round_id": cup and cup.round.pk,
        "entrant_id": cup and cup.seeds[1],
        "fixture_id": cup and cup.fixtures()[0].pk,
        "sheet": "fixtures",
        "language_id": english_deck_of(lesson.school_class.school).pk,
    }
    path = re.sub(r"<\w+:(\w+)>", lambda found: str(values[found[1]]), route)
    return f"/{path}?fact=3+%2B+4" if route.endswith("/fact/") else f"/{path}"


def statuses(staff, path, cookies=None):
    client = Client()
    client.cookies.load(cookies or {})
    if staff:
        client.force_login(staff)
    return [client.get(path), client.post(path)]


def test_every_route_has_a_place():
    assert set(ROUTES) == OPEN | ANY_STAFF | ADMINISTRATOR | {*OF_A_CLASS, *OF_A_TOURNAMENT}


@pytest.mark.parametrize("route", [*OF_A_CLASS, *sorted(ANY_STAFF | ADMINISTRATOR)])
def test_a_stranger_or_a_pupil_is_sent_to_sign_in(route, lesson):
    ((_, token),) = put_on_tablets(lesson, pair_ids(lesson.school_class)[:1])
    for cookies in ({}, {"oyclass_tablet": token}):
        for response in statuses(None, url(route, lesson), cookies):
            assert response.url.startswith("/sign-in/")


@pytest.mark.parametrize("route", OF_A_CLASS)
def test_a_class_is_not_there_for_a_colleague_a_coordinator_or_another_school(
    route, lesson, school
):
    other = make_staff(make_school("Other"), "administrator")
    for staff in (make_staff(school), make_staff(school, "coordinator"), other):
        assert {each.status_code for each in statuses(staff, url(route, lesson))} - {405} == {404}


@pytest.mark.parametrize("route", OF_A_CLASS)
def test_its_teachers_and_the_administrator_reach_it(route, lesson, school, teacher):
    colleague = make_staff(school, "coordinator")
    Teaching.objects.create(staff=colleague, school_class=lesson.school_class)
    for staff in (teacher, colleague, make_staff(school, "administrator")):
        answers = statuses(staff, url(route, lesson))
        answer = next(each for each in answers if each.status_code != 405)
        assert answer.status_code in (200, 302, 400)
        assert "sign-in" not in answer.get("Location", "")


@pytest.mark.parametrize("route", sorted(ADMINISTRATOR))
def test_only_an_administrator_edits_the_school(route, lesson, teacher):
    assert {each.status_code for each in statuses(teacher, url(route, lesson))} - {405} == {404}


@pytest.fixture
def cup(school, school_class):
    drawn = Cup(make_staff(school, "coordinator"), [school_class], name='"><script>z</script>')
    drawn.do("open")
    drawn.do("draw")
    return drawn


def test_a_tournament_and_its_lobby_are_for_its_classes_teachers_and_coordinators(
    cup, lesson, school, teacher
):
    lobby = cup.round.lobby.lesson_id
    paths = [url(route, lesson, cup) for route in OF_A_TOURNAMENT]
    paths += [f"/lessons/{lobby}/{page}" for page in ("", "projector/", "board/")]
    ((_, token),) = put_on_tablets(cup.round.lobby.lesson, pair_ids(lesson.school_class)[:1])
    outsiders = (make_staff(school), make_staff(make_school("Other"), "administrator"))
    Pupil.objects.update(given='"><script>x</script>')
    for path in paths:
        for response in statuses(None, path, {"oyclass_tablet": token}):
            assert response.url.startswith("/sign-in/"), path
        for staff in outsiders:
            assert {each.status_code for each in statuses(staff, path)} - {405} == {404}, path
        for staff in (teacher, make_staff(school, "coordinator")):
            answer = next(each for each in statuses(staff, path) if each.status_code != 405)
            assert answer.status_code in (200, 302), path
            assert "<script>" not in answer.text
    assert statuses(teacher, cup.url + "rules/")[1].status_code == 404


@pytest.mark.parametrize("route", sorted(CHANGED_BY_COORDINATOR))
def test_a_teacher_cannot_change_the_schools_calendar_display_or_houses(route, lesson, teacher):
    assert statuses(teacher, url(route, lesson))[1].status_code == 404


def test_names_stay_text_on_every_page(signed_in, school_class, teacher):
    record(school_class, pair_ids(school_class)[:2], (1, 2), [attempt(0)])
    Pupil.objects.update(given='"><script>x</script>')
    school_class.name = '"><script>y</script>'
    school_class.save()
    lesson = open_lesson(school_class, teacher)
    pages = [
        signed_in.get(url(route, lesson)) for route in ["", *OF_A_CLASS] if ".csv" not in route
    ]
    assert sum("&lt;script&gt;" in page.text for page in pages) >= 8
    assert not any("<script>" in page.text for page in pages)
    assert all("default-src 'self'" in page["Content-Security-Policy"] for page in pages)


def test_impossible_options_come_back_with_the_reason_and_a_second_start_is_harmless(
    signed_in, lesson
):
    path = f"/lessons/{lesson.pk}/"
    assert "seat a bot" in signed_in.post(path, game_form("educator-bonus")).text
    put_on_tablets(lesson, pair_ids(lesson.school_class))
    assert (
        "cannot also be kept"
        in signed_in.post(path, game_form("educator-bonus", keep_hands=True)).text
    )
    for _ in range(2):
        assert signed_in.post(path, game_form("educator-bonus", grade="4")).url == path
    assert lesson.matches.get().options["operations"] == "+-*/"
