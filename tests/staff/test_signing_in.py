"""First set-up, signing in with a password, and the limits on guessing."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.db.models import F
from django.test import Client

from competitions.roster.models import Guess, School, Staff
from competitions.roster.set_up import set_up_token

FORM = {
    "school-name": "Hill School",
    "school-language": "en-gb",
    "school-time_zone": "Australia/Sydney",
    "name": "Ms Rivers",
    "username": "Rivers",
    "password": "a long walk home",
}


@pytest.fixture(autouse=True)
def quick_hashing(settings, db):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def sign_in(client, password=FORM["password"], username="rivers", path="/sign-in/"):
    return client.post(path, {"username": username, "password": password})


def test_the_set_up_link_works_once(client):
    assert client.post("/set-up/guessed/", FORM).status_code == 404
    link = f"/set-up/{set_up_token()}/"
    client.post(link, FORM)
    staff = get_user(client)
    assert (staff.role, staff.school.time_zone) == ("administrator", "Australia/Sydney")
    assert (staff.school.paper, staff.school.curriculum) == ("a4", "england")
    assert staff.school.terms.count() == 1
    assert Client().post(link, FORM | {"username": "second"}).status_code == 404
    assert Staff.objects.count() == 1


def test_set_up_refuses_a_weak_password(client):
    assert (
        "too common"
        in client.post(f"/set-up/{set_up_token()}/", FORM | {"password": "password"}).text
    )
    assert not School.objects.exists()


def test_set_up_adopts_the_school_that_an_import_made(client, school):
    client.post(f"/set-up/{set_up_token()}/", FORM)
    assert get_user(client).school == School.objects.get() == school


def test_guessing_is_stopped_but_not_on_the_teachers_own_browser(client):
    client.post(f"/set-up/{set_up_token()}/", FORM)
    client.post("/sign-out/")
    guesser = Client()
    assert [sign_in(guesser, "wrong").status_code for _ in range(11)] == [200] * 10 + [429]
    assert sign_in(guesser).status_code == 429
    assert sign_in(client, username="RIVERS ").status_code == 302
    Guess.objects.update(at=F("at") - timedelta(minutes=5))
    assert sign_in(guesser).status_code == 302


@pytest.mark.parametrize(
    ("onward", "to"), [("/school/", "/school/"), ("//example.test/", "/"), ("school", "/")]
)
def test_signing_in_leads_only_to_our_own_pages(client, onward, to):
    Client().post(f"/set-up/{set_up_token()}/", FORM)
    assert sign_in(client, path=f"/sign-in/?next={onward}").url == to


def test_the_administrator_edits_the_terms(client):
    client.post(f"/set-up/{set_up_token()}/", FORM)
    form = {"name": "Hill", "time_zone": "UTC", "terms-TOTAL_FORMS": 1, "terms-INITIAL_FORMS": 0}
    form |= {"language": "en-gb", "paper": "a4"}
    form |= {
        "curriculum": "england",
        "spelling": "uk",
        "terms-0-name": "Spring",
        "terms-0-first_day": "2030-01-06",
    }
    assert (
        "cannot end before"
        in client.post("/school/", form | {"terms-0-last_day": "2030-01-05"}).text
    )
    client.post("/school/", form | {"terms-0-last_day": "2030-03-29"})
    assert School.objects.get().terms.last().name == "Spring"
