"""The pages that test, change and print the server's network name."""

import pytest
from django.test import Client
from msgspec.structs import replace

from competitions.lessons.address import qr_code
from competitions.lessons.joining import open_lesson
from competitions.network import trials
from competitions.network.models import NameTrial
from competitions.network.naming import change_name, stored_name
from competitions.network.state import State, write_state
from competitions.reports.models import Display
from tests.support.office import pupils_of
from tests.support.school import make_school

STATE = State("ours", 8000, status="announced", addresses=("192.0.2.7",))
NAME, NUMBER = "http://ours.local:8000", "http://192.0.2.7:8000"
BY_NAME, BY_NUMBER = {"host": "ours.local:8000"}, {"host": "192.0.2.7:8000"}


@pytest.fixture(autouse=True)
def _announced(_a_name_is_allowed, db):
    change_name("ours", is_on=True)
    write_state(STATE)


def tried(address, found, name=NAME):
    said = {"name": name, "found": str(found).lower()}
    Client(REMOTE_ADDR=address).post("/check/name/", said, headers=BY_NUMBER)


@pytest.fixture
def cards(signed_in, school_class):
    def read(query=""):
        page = signed_in.get(f"/classes/{school_class.pk}/cards/{query}", headers=BY_NUMBER)
        pupil, _name, qr, _keys = page.context["cards"][0]
        (origin,) = (o for o in (NAME, NUMBER) if qr == qr_code(f"{o}/card/{pupil.card}/"))
        return origin, page.text

    return read


def test_cards_use_the_name_until_a_tablet_cannot_find_it(cards):
    tried("192.0.2.7", True)
    tried("127.0.0.1", True)
    tried("192.0.2.20", False, name="http://former.local:8000")
    origin, text = cards()
    assert origin == NAME
    assert text.count("No tablet has tried the name ours.local") == 2, "on the page, and on paper"
    assert cards("?by=number")[0] == NUMBER
    tried("192.0.2.20", True)
    tried("192.0.2.20", True)
    assert "has worked on 1 tablet." in cards()[1]
    tried("192.0.2.21", False)
    assert cards()[0] == NUMBER
    assert cards("?by=name")[0] == NAME
    tried("192.0.2.21", True)
    assert cards()[0] == NAME


@pytest.mark.parametrize(
    ("status", "words"),
    [
        ("clash", "Another computer (192.0.2.9)"),
        ("failed", "will not let"),
        ("off", "switched off"),
    ],
)
def test_a_name_that_is_not_announced_is_never_printed(cards, status, words):
    write_state(replace(STATE, status=status, rival="192.0.2.9"))
    origin, text = cards("?by=name")
    assert origin == NUMBER
    assert words in text


def test_she_is_warned_against_printing_a_port_that_will_not_last(cards, settings):
    assert "usual port" not in cards()[1]
    settings.MISSED_PORT = 8000
    assert "usual port" in cards()[1]


def test_only_the_latest_trials_are_kept(monkeypatch):
    monkeypatch.setattr(trials, "MOST_TRIALS", 2)
    for last, found in enumerate([False, True, True]):
        tried(f"192.0.2.2{last}", found)
    assert trials.tally() == (2, 0)


def test_links_use_the_name_and_the_projector_the_number(office, school_class, teacher):
    lesson = open_lesson(school_class, teacher)
    page = office.get(f"/lessons/{lesson.pk}/projector/", headers=BY_NAME)
    assert page.context["link"] == f"{NUMBER}/join/{lesson.link}/"
    for path, key in [(f"/classes/{school_class.pk}/link/", "link"), ("/calendar/", "feed")]:
        office.post(path, {"link": ""})
        page = office.get(path, headers=BY_NUMBER)
        assert page.context[key].startswith(NAME)
        assert NUMBER in page.text


def test_the_hall_display_uses_the_name_and_says_what_else_to_try(office, school):
    Display.objects.create(school=school, link="hall")
    page = office.get("/boards/", headers=BY_NUMBER)
    assert page.context["hall"].startswith(NAME)
    assert f"put {NUMBER} in place of {NAME}" in page.text


def test_a_card_joins_at_the_number_unless_the_tablet_has_joined_by_name(school_class, teacher):
    lesson = open_lesson(school_class, teacher)
    path = f"/card/{pupils_of(school_class)[0].card}/"
    tablet = Client(REMOTE_ADDR="192.0.2.20", SERVER_NAME="192.0.2.7")
    assert tablet.get(path, headers=BY_NAME).url == NUMBER + path
    assert (lesson.devices.count(), trials.tally()) == (0, (1, 0))
    tablet.get(f"/join/{lesson.link}/", headers=BY_NAME)
    assert tablet.get(path, headers=BY_NAME).url == "/play/"
    assert lesson.devices.count() == 1


def test_an_administrator_changes_the_name_or_switches_it_off(office):
    tried("192.0.2.20", True)
    for bad in ("room 4", "4", "a-", "aulañ", "a" * 31):
        page = office.post("/address/", {"label": bad, "is_on": "on"})
        assert "Use up to 30 letters" in page.text
        assert f'value="{bad}"' in page.text
    office.post("/address/", {"label": "ours"})
    assert (stored_name().is_on, NameTrial.objects.count()) == (False, 1)
    page = office.post("/address/", {"label": f" {'A' * 30}.local", "is_on": "on"}, follow=True)
    assert (stored_name().label, NameTrial.objects.count()) == ("a" * 30, 0)
    assert "not ready yet" in page.text
    office.post("/address/", {"label": "", "is_on": "on"})
    assert stored_name().label.startswith("oy-")


def test_a_teacher_may_forget_checks_but_not_rename_and_nor_may_one_of_two_schools(
    signed_in, office
):
    tried("192.0.2.20", False)
    signed_in.post("/address/", {"forget": ""})
    assert not NameTrial.objects.exists()
    assert signed_in.post("/address/", {"label": "mine"}).status_code == 404
    make_school("Another")
    assert office.post("/address/", {"label": "mine"}).status_code == 404
    assert stored_name().label == "ours"
