"""Two requests at the same moment, on a real server."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

import httpx
from django.conf import settings
from django.db import connection

from competitions.roster.models import Enrolment, Rollover, Staff
from competitions.saving import locks
from competitions.tournaments.models import Tournament
from tests.support.classroom import CSRF, session_for
from tests.support.office import client_for, pupils_of
from tests.support.school import make_class, make_school, make_staff, pair_ids
from tests.support.tabs import Tab


def test_changes_sent_together_take_turns(server, school, teacher, administrator):
    """All the cases share one server, since starting it is the slow part."""
    people = [administrator, make_staff(school, "administrator")]
    sessions, browser = [session_for(each) for each in people], client_for(administrator)

    def together(*requests, by=sessions):
        start = Barrier(len(requests))

        def send(session, request):
            cookies = {settings.SESSION_COOKIE_NAME: session, settings.CSRF_COOKIE_NAME: CSRF}
            with httpx.Client(base_url=server.url, cookies=cookies, timeout=60) as client:
                start.wait()
                return client.post(request[0], data=request[1] | {"csrfmiddlewaretoken": CSRF})

        with ThreadPoolExecutor() as threads:
            replies = list(threads.map(send, by, requests))
        assert all(each.status_code in (200, 302, 404) for each in replies)
        return replies

    def asked(path, button, typed=None):
        return Tab(browser, path).request(button, typed)

    oak, ash, elm = (make_class(teacher, 20 * (n == "Oak"), n) for n in ("Oak", "Ash", "Elm"))
    pupils = pupils_of(oak)

    def page(pupil):
        return f"/classes/{oak.pk}/pupils/{pupil.pk}/"

    for _try in range(3):
        (ann, _ben), (cai, _dee), (eve, _fay), *_rest = pair_ids(oak)
        swap = f"/classes/{oak.pk}/swap/"
        together((swap, {"pupil": [ann, cai]}), (swap, {"pupil": [ann, eve]}))
        assert {len(each) for each in pair_ids(oak)} == {2}

    for pupil in pupils[:4]:
        erase = (f"/school/pupils/{pupil.pk}/erase/", {"sure": "on"})
        together(erase, asked(page(pupil), "Save", {"large_text": "on"}))
        pupil.refresh_from_db()
        assert (pupil.erased, pupil.family, pupil.enrolments.count()) == (True, "", 0)

    for pupil in pupils[4:7]:
        leave = asked(page(pupil), "Has left the class")
        together(leave, asked(page(pupil), "Save", {"fixed_row": 1, "fixed_desk": 1}))
        assert pupil not in pupils_of(oak)

    for pupil in pupils[7:10]:
        together(*(asked(page(pupil), "Move", {"move": each.pk}) for each in (ash, elm)))
        assert Enrolment.objects.filter(pupil=pupil, left_on=None).count() == 1

    new = Tab(browser, "/tournaments/new/")
    create = new.request(new.buttons()[-1], {"name": "Cup", "classes": [oak.pk]})
    first, second = together(create, create, by=sessions[:1] * 2)
    assert first.headers["location"] == second.headers["location"]
    delete = asked(f"/tournaments/{Tournament.objects.get().pk}/rules/", "Yes, delete it")
    assert sorted(each.status_code for each in together(delete, delete)) == [302, 404]

    plan = Tab(browser, "/school/year/")
    confirm = plan.press(plan.buttons()[-1]).request("Start the new year")
    together(confirm, plan.request(plan.buttons()[-1]))
    assert Rollover.objects.get().done_at is not None


def test_a_long_change_holds_up_only_its_own_school(transactional_db, monkeypatch):
    monkeypatch.setattr(locks, "LONGEST_WAIT", 0.05)
    classes = [make_class(make_staff(make_school(name))) for name in ("Hill", "Vale")]
    held, done = Event(), Event()

    def long_change():
        with locks.school_lock(classes[0].school_id):
            held.set()
            done.wait(60)
        connection.close()

    def set_grade(ours):
        client = client_for(ours.teachings.get().staff)
        return client.post(f"/classes/{ours.pk}/grade/", {"grade": "5"})

    with ThreadPoolExecutor() as threads:
        other = threads.submit(long_change)
        try:
            assert held.wait(60)
            busy, free = map(set_grade, classes)
        finally:
            done.set()
        other.result()
    assert (busy.status_code, free.status_code) == (503, 302)
    assert "Not saved yet" in busy.text
    assert set_grade(classes[0]).status_code == 302


def test_an_account_that_is_closed_while_its_change_waits_changes_nothing(
    signed_in, teacher, school_class, monkeypatch
):
    def after_the_closing(school_id):
        Staff.objects.filter(pk=teacher.pk).update(is_active=False)
        return locks.school_lock(school_id)

    path = f"/classes/{school_class.pk}/grade/"
    signed_in.post(path, {"grade": "4"})
    monkeypatch.setattr("competitions.middleware.school_lock", after_the_closing)
    signed_in.post(path, {"grade": "5"})
    school_class.refresh_from_db()
    assert school_class.grade == "4"
