"""Tries every API route with every kind of token. A new route fails until it is listed here."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import get_resolver

from competitions.api.gateway import ROUTES
from competitions.api.models import Scope
from competitions.api.tokens import revoke
from competitions.privacy.erasure import erase
from competitions.roster.models import Pupil, SchoolClass, Staff
from tests.support.api import Script, refusal
from tests.support.contest import make_contest
from tests.support.cup import Cup
from tests.support.office import client_for, pupils_of
from tests.support.own import open_home
from tests.support.record import attempt, record
from tests.support.routes import _routes
from tests.support.school import make_class, make_school, make_staff, pair_ids
from tests.support.visitors import Visitor

SCOPES = {
    "classes": "pupils",
    "pupils": "pupils",
    "erasures": "pupils",
    "results": "results",
    "progress": "results",
    "classes/<int:class_id>/progress": "results",
    "tournaments": "competitions",
    "tournaments/<int:tournament_id>/standings": "competitions",
    "contests": "competitions",
    "contests/<int:contest_id>/standings": "competitions",
    "roster": "roster",
    "roster/files": "roster",
}
PUBLIC = {"", "openapi.json", "docs", "docs/swagger-ui-bundle.js", "docs/swagger-ui.css"}


def ask(client, path):
    url = f"/api/v1/{path}"
    if path == "roster":
        return client.post(url, {"pupils": [{"given": "Newcomer"}]}, "application/json")
    if path == "roster/files":
        return client.post(url, {"files": SimpleUploadedFile("a.csv", b"Name\nOther Newcomer\n")})
    return client.get(url)


def busy_school(school_class, teacher):
    """Fills a school with data, and returns a real path for each route."""
    school, ash = teacher.school, make_class(teacher, 4, "Ash")
    record(school_class, pair_ids(school_class), (1, 2, 3, 4), [attempt(0)])
    erase(pupils_of(ash)[0], school)
    cup = Cup(teacher, [school_class])
    cup.on_paper()
    ids = {
        "class_id": school_class.pk,
        "tournament_id": cup.pk,
        "contest_id": make_contest(school).pk,
    }
    return {route: re.sub(r"<int:(\w+)>", lambda f: str(ids[f[1]]), route) for route in SCOPES}


def test_no_route_or_method_is_left_out(client, db):
    routes = {each.removeprefix("api/v1/") for each in _routes(get_resolver(ROUTES).url_patterns)}
    assert routes == SCOPES.keys() | PUBLIC
    described = client.get("/api/v1/openapi.json").json()["paths"]
    assert {path: list(methods) for path, methods in described.items()} == {
        "/api/v1/" + re.sub(r"<int:(\w+)>", r"{\1}", r): ["post" if scope == "roster" else "get"]
        for r, scope in SCOPES.items()
    }


def test_every_route_lets_in_only_a_working_token_with_its_scope(
    school, school_class, teacher, administrator
):
    paths = busy_school(school_class, teacher)
    revoked, leaver = Script(school), make_staff(school, "administrator")
    revoke(revoked.token, school)
    orphaned = Script(leaver)
    Staff.objects.filter(pk=leaver.pk).update(role="teacher")
    before = Pupil.objects.count()
    for route, path in paths.items():
        others = Script(school, set(Scope.values) - {SCOPES[route]})
        for client, expected in [
            (Client(), (401, "no_token")),
            (client_for(administrator), (401, "no_token")),
            (Client(headers={"Authorization": "Bearer oyclass_wrong"}), (401, "unknown_token")),
            (revoked.client, (401, "revoked_token")),
            (orphaned.client, (401, "revoked_token")),
            (others.client, (403, "missing_scope")),
        ]:
            assert refusal(ask(client, path))[:2] == expected, route
    assert Pupil.objects.count() == before
    for route, path in paths.items():
        answer = ask(Script(administrator, [SCOPES[route]]).client, path)
        assert answer.status_code == 200, (route, answer.text)
        assert answer.json().get("items") or answer.json()["created"] == 1, route


def test_another_schools_token_reads_and_changes_nothing_of_ours(school, school_class, teacher):
    paths, theirs = busy_school(school_class, teacher), Script(make_school("Other"))
    ours = list(school.pupils.values())
    for route, path in paths.items():
        answer = ask(theirs.client, path)
        if "<" in route:
            assert refusal(answer)[:2] == (404, "not_found"), route
        elif SCOPES[route] != "roster":
            assert answer.json() == {"items": [], "next": None}, route
    assert list(school.pupils.values()) == ours
    assert theirs.token.school.pupils.count() == 2
    ids = {
        "class_id": school_class.pk,
        "pupil_id": ours[0]["id"],
        "tournament_id": school.tournaments.get().pk,
    }
    for name, pk in ids.items():
        assert refusal(theirs.get("results", **{name: pk})) == (404, "not_found", name)
    assert theirs.items("progress", after=f"{school_class.pk}.0") == []


def test_a_token_opens_no_page(script):
    assert script.client.get("/school/api/").url.startswith("/sign-in/")


def test_nothing_secret_is_listed(script, school, school_class, teacher):
    paths, child = busy_school(school_class, teacher), pupils_of(school_class)[0]
    open_home(school, child)
    SchoolClass.objects.filter(pk=school_class.pk).update(link="class-link")
    Pupil.objects.filter(pk=child.pk).update(national_id="UPN123", thinking_time="half-again")
    child.refresh_from_db()
    text = "".join(script.get(p).text for r, p in paths.items() if SCOPES[r] != "roster")
    assert child.family in text
    secrets = (child.card, child.home_link, "class-link", "UPN123", school.tournaments.get().seed)
    words = (*Pupil.SUPPORTS, "half-again", "password", "never_display", "held")
    assert [each for each in (*secrets, *words) if each in text] == []


def test_visitors_are_left_out(script, school, school_class, teacher):
    cup = Cup(teacher, [school_class])
    Visitor(cup).enter(40, 41)
    for _round in range(2):
        cup.on_paper()
    ours = {each.pk for each in pupils_of(school_class)}
    entrants = script.items(f"tournaments/{cup.pk}/standings")
    assert (len(entrants), cup.row.entrants.count()) == (4, 5)
    assert {pk for each in entrants for pk in each["pupil_ids"]} == ours
    assert {each["id"] for each in script.items("pupils")} == ours
    assert {each["pupil_id"] for each in script.items("results", tournament_id=cup.pk)} == ours
    assert [each["id"] for each in script.items("classes")] == [school_class.pk]
    assert script.items("tournaments")[0]["class_ids"] == [school_class.pk]
