"""Joining a lesson by its code or link, and the limits on guessing."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.test import Client

from competitions.lessons import address, joining
from competitions.lessons.joining import admit, open_lesson
from competitions.matches.starting import end_lesson
from tests.support.school import make_staff, pair_ids, put_on_tablets


@pytest.fixture
def lesson(school_class, teacher):
    return open_lesson(school_class, teacher)


def wrong(code):
    return f"{(int(code) + 1) % 10**6:06}"


def test_case_12_thirty_sign_ins_from_one_address_some_wrong_lock_nobody_out(
    server, lesson, school
):
    staff = [make_staff(school) for _ in range(3)]
    for each in staff:
        each.set_password("a long walk home")
        each.save()

    def attempt(path, forms):
        with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as browser:
            browser.get(path)
            token = {"csrfmiddlewaretoken": browser.cookies["oyclass_csrf"]}
            return [browser.post(path, data=form | token).status_code for form in forms]

    jobs = [
        ("/join/", [{"code": wrong(lesson.code)}] * (n % 4) + [{"code": lesson.code}])
        for n in range(30)
    ]
    jobs += [
        (
            "/sign-in/",
            [{"username": each.username, "password": p} for p in ("oops", "a long walk home")],
        )
        for each in staff
    ]
    with ThreadPoolExecutor(len(jobs)) as pool:
        statuses = list(pool.map(lambda job: attempt(*job), jobs))
    assert statuses == [[200] * (len(forms) - 1) + [302] for _, forms in jobs]
    assert lesson.devices.count() == 30


def test_one_tablet_guessing_is_stopped_and_the_others_are_not(client, lesson):
    client.get("/join/")
    statuses = [client.post("/join/", {"code": wrong(lesson.code)}).status_code for _ in range(16)]
    assert statuses == [200] * 15 + [429]
    assert Client().post("/join/", {"code": lesson.code}).url == "/play/"


def test_when_a_whole_address_is_stopped_the_qr_code_still_lets_the_class_in(lesson):
    for _ in range(300):
        Client().post("/join/", {"code": wrong(lesson.code)})
    assert Client().post("/join/", {"code": lesson.code}).status_code == 429
    assert Client().get(f"/join/{lesson.link}/").url == "/play/"


def test_scanning_again_is_the_same_tablet_even_in_a_locked_room(client, lesson):
    client.post("/join/", {"code": f"{lesson.code[:3]} {lesson.code[3:]}"})
    lesson.locked = True
    lesson.save()
    assert client.get(f"/join/{lesson.link}/").url == "/play/"
    assert Client().get(f"/join/{lesson.link}/").status_code == 403
    assert lesson.devices.count() == 1


def test_an_ended_lessons_code_link_and_cookie_are_all_dead(client, lesson):
    client.get(f"/join/{lesson.link}/")
    assert client.get("/play/").status_code == 200
    end_lesson(lesson)
    assert client.get("/play/").url == "/join/"
    assert client.get(f"/join/{lesson.link}/").status_code == 404
    assert "not the code" in client.post("/join/", {"code": lesson.code}).text


def test_junk_tablets_cannot_fill_a_lesson_or_push_children_out(lesson, monkeypatch):
    monkeypatch.setattr(joining, "MOST_DEVICES", 5)
    ((device, _),) = put_on_tablets(lesson, pair_ids(lesson.school_class)[:1])
    for _ in range(20):
        admit(lesson)
    assert lesson.devices.count() <= 5
    assert lesson.devices.contains(device)


@pytest.mark.parametrize(
    ("host", "shown"), [("localhost:8000", "192.0.2.7:8000/join"), ("oy.test", "oy.test/join")]
)
def test_the_projector_never_sends_tablets_to_localhost(
    signed_in, lesson, monkeypatch, host, shown
):
    monkeypatch.setattr(address, "network_addresses", lambda: ["192.0.2.7"])
    page = signed_in.get(f"/lessons/{lesson.pk}/projector/", headers={"host": host})
    assert page.context["link"] == f"http://{shown}/{lesson.link}/"
