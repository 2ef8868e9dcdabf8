"""Every button on every page: pressed twice, pressed by two people, and pressed too late."""

import json
import re
from contextlib import contextmanager
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test import override_settings
from django.urls import resolve

from competitions.lessons.joining import open_lesson
from competitions.office.next_year import draft_for
from competitions.plans.steps import PlanStep
from competitions.practice.work import set_check
from competitions.roster.models import Pupil, Teaching
from competitions.staff.links import make_pass
from competitions.words.languages import load
from competitions.words.reading import read_words
from tests.support.between import Party
from tests.support.cup import Cup, slot
from tests.support.levels import place_low
from tests.support.office import client_for, pupils_of
from tests.support.own import open_home
from tests.support.provider import register
from tests.support.record import attempt, record
from tests.support.routes import ROUTES, addresses
from tests.support.running import make_plan
from tests.support.school import add_pupils, make_class, make_staff, pair_ids
from tests.support.server import ROOT
from tests.support.tabs import Tab

PASSING = {"Session", "Receipt", "Guess"}
missed = attempt(0, False, answer="8 + 5", target="12", value="13")
SUGGESTIONS = {
    *("adults", "exports", "new-class", "new-tournament", "real-cards", "staff"),
    "contest-schools",
    *("mark-sheet", "entrant", "tournament-schedule", "set-work", "class-rewards"),
    "new-season",
    "api-tokens",
    "new-contest",
}
"""These pages fill in a form for something new, so there is nothing for it to overwrite."""
SIGNED_OUT = {
    # `address/` has forms only when there is a network name: see tests/network.
    *("check/name/", "address/"),
    *("forgotten/", "invitation/<slug:token>/", "pass/<slug:token>/", "set-up/<str:token>/"),
    *("reset/<int:staff_id>/<slug:token>/", "class/<slug:link>/", "home/", "me/leave/"),
    *("me/lesson/", "me/outfit/", "play/outfit/", "guest/<slug:token>/"),
    "icon/<slug:link>/classes/<int:class_id>/",
}
"""Nobody is signed in to these. tests/staff checks that a link which makes something works once."""


def everything_stored():
    models = (m for m in apps.get_models(include_auto_created=True) if m.__name__ not in PASSING)
    # Raw SQL, since building these queries with the ORM would cost more than all the presses.
    with connection.cursor() as cursor:

        def rows(table):
            cursor.execute(f'SELECT * FROM "{table.db_table}" ORDER BY "{table.pk.column}"')
            return cursor.fetchall()

        return {each.__name__: rows(each._meta) for each in models}


@contextmanager
def undone_afterwards():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def busy_school(school_class, teacher, administrator):
    """Every page of a school that is in the middle of things."""
    school = school_class.school
    school.language = "en-gb"
    school.save()
    record(school_class, pair_ids(school_class), (1, 2, 3, 4), [missed] * 12)
    place_low(school_class, pupils_of(school_class)[0])
    open_home(school, pupils_of(school_class)[0])
    ash = make_class(teacher, 0, "Ash")
    (namesake,) = add_pupils(ash, ["Another Child"])
    Teaching.objects.create(staff=administrator, school_class=school_class)
    make_pass(school_class, name="Supply", last_day=school.today(), by=teacher)
    school.houses.create(name="Reds", mascot="fox", colour="red")
    school.holidays.create(name="Break", first_day=school.today(), last_day=school.today())
    load(school, "Welsh", read_words("cath ci buwch dafad mochyn llygoden gwenyn tros", 99), True)
    draft_for(school).save()
    set_check(school_class, "fact-check", school.today(), school.today())
    tomorrow = school.today() + timedelta(days=1)
    planned = Cup(teacher, [school_class], name="Planned Cup", **slot(tomorrow, weekly="on")).url
    school.tournaments.update(band="Age 7")
    cup = Cup(teacher, [school_class], **slot(tomorrow, weekly="on"))
    cup.on_paper(leave=[1])
    paths = addresses(open_lesson(school_class, teacher), cup, administrator)
    wanted = [path for path in paths.values() if path not in ("/healthz", "/readyz")]
    wanted += [planned, f"{planned}rules/", f"{planned}entrants/"]
    wanted += [f"/school/pupils/{pupils_of(school_class)[0].pk}/merge/{namesake.pk}/"]
    client = client_for(administrator)
    shown = ((path, client.get(path)) for path in wanted)
    return [
        Tab(client, path, response)
        for path, response in shown
        if response.status_code == 200 and "html" in response["Content-Type"]
    ]


def quiet_school(school_class, teacher, administrator):
    """Yields pages that appear only after another step, while the school is in that state."""
    client, colleague = client_for(administrator), client_for(make_staff(school_class.school))
    child = pupils_of(school_class)[0]
    Pupil.objects.filter(pk=child.pk).update(source_id="S1001")
    row = f"Student ID,First name,Last name\nS1001,{child.given},{child.family}"
    colleague.post("/classes/new/", {"name": "Chess", "grade": "3", "names": row, "confirm": ""})
    yield Tab(client, "/requests/")
    names = f"/classes/{school_class.pk}/names/"
    yield Tab(client, names, client.post(names, {"names": "Ida Ash", "confirm": ""}, follow=True))
    with undone_afterwards():
        planned = {"plan": make_plan(administrator, [PlanStep("practice")]).key}
        lesson = client.post(f"/classes/{school_class.pk}/lessons/planned/", planned).url
        yield Tab(client, lesson)
        school_class.lessons.update(choices=[{"game": "tots", "values": {}}])
        client.post(f"{lesson}end/")
        yield Tab(client, f"/classes/{school_class.pk}/plans/")
    with undone_afterwards():
        host = Party("Lake School")
        host.hosts()
        yield Tab(client, host.link_for("Hill School"))
    with undone_afterwards(), override_settings(TABLET_URL="https://testserver"):
        register(school_class.school)
        yield Tab(client, "/school/staff/sign-in/")
        listing = "/school/staff/list/"
        yield Tab(client, listing, client.post(listing, {"text": "jo@hill.example"}))
    plan = Tab(client, "/school/year/")
    yield (preview := plan.press(plan.buttons()[-1]))
    yield preview.press("Start the new year")


def presses(tabs):
    """One button of each kind, with the fields that a person must fill in."""
    found = {}
    for tab in tabs:
        for button in tab.buttons():
            address, _fields = tab.request(button)
            # The plan editor has an "add" button for each game, and they are one kind.
            value = re.sub(r"\d|(?<=^add) .*", "", button.get("value", ""))
            kind = button.get("name"), value.strip(",")
            key = (
                resolve(urlsplit(address).path).route,
                *kind,
                len(tab.controls(tab.form_of(button))),
            )
            found.setdefault(key, (tab, button, blanks_filled(tab, button)))
    return found


def blanks_filled(tab, button):
    typed = {}
    for each in tab.controls(tab.form_of(button)):
        if each.has_attr("required") and not any(tab.value(each["name"])):
            if each.name == "select":
                typed[each["name"]] = each("option")[-1]["value"]
            elif each.get("type") in ("checkbox", "radio"):
                typed[each["name"]] = each.get("value", "on")
            elif each.get("type") != "file":
                typed[each["name"]] = {"date": "2099-01-05"}.get(each.get("type"), "Robin")
    return typed


def test_every_form_in_every_template_has_the_guard():
    for path in (ROOT / "templates").rglob("*.html"):
        text = path.read_text()
        assert "csrf_token" not in text, path
        for form in re.findall(r'<form[^>]*method="post".*?(?:</form>|\Z)', text, re.DOTALL):
            assert "{% form_guard" in form, path


def press_twice(tabs, administrator):
    """Returns the routes that were posted to, and those at which that changed something."""
    start, pressed, changed = everything_stored(), set(), set()
    for key, (tab, button, typed) in presses(tabs).items():
        address, fields = tab.request(button, typed)
        with undone_afterwards():
            browser = client_for(administrator)
            first = browser.post(address, fields)
            after_one = everything_stored()
            second = browser.post(address, fields)
            assert everything_stored() == after_one, key
            if key[0] != "sign-out/":
                assert second.status_code == first.status_code, key
                assert second.get("Location") == first.get("Location"), key
            late = browser.post(address, fields | {"form-key": "another person's"})
            assert late.status_code in (200, 302, 404), key
        pressed.add(key[0])
        if after_one | {"Staff": 0} != start | {"Staff": 0}:
            changed.add(key[0])
    return pressed, changed


def test_at_every_route_a_button_pressed_twice_acts_once(school_class, teacher, administrator):
    cast, pressed, changed = (school_class, teacher, administrator), set(), set()
    with undone_afterwards():
        for tab in quiet_school(*cast):
            routes, effective = press_twice([tab], administrator)
            pressed, changed = pressed | routes, changed | effective
    routes, effective = press_twice(busy_school(*cast), administrator)
    assert len(changed | effective) > 35, "most presses were refused, so this shows nothing"

    browser = client_for(administrator)
    paths = {route: "/" + re.sub(r"<(\w+):\w+>", _any_value, route) for route in ROUTES}
    posts = {r for r, path in paths.items() if "POST" in browser.delete(path).get("Allow", "")}
    assert sorted(posts - pressed - routes) == sorted(SIGNED_OUT)


def _any_value(found):
    return "00000000-0000-0000-0000-000000000000" if found[1] == "uuid" else "1"


@pytest.mark.long
def test_a_form_that_shows_stored_values_says_what_it_showed(school_class, teacher, administrator):
    """Otherwise a field that was left alone would be saved over someone else's change."""
    unguarded = set()
    for tab in busy_school(school_class, teacher, administrator):
        for form in tab.page("form", method="post"):
            guard = form.find("input", attrs={"name": "form-shown"})
            shown = json.loads(guard["value"]) if guard else {}
            for name in {e["name"] for e in tab.controls(form) if e.get("type") != "hidden"}:
                sent = sorted(filter(None, tab.value(name, form)))
                if name in shown:
                    assert shown[name][1] == sent, (tab.path, name)
                # Drawing teams is an action, and its choices are how to do it.
                elif sent and not guard and name not in ("method", "team_size"):
                    unguarded.add(resolve(urlsplit(tab.path).path).url_name)
    assert sorted(unguarded) == sorted(SUGGESTIONS)
