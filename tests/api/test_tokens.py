"""Making, revoking, throttling and logging tokens, and the errors that every route shares."""

import io
import json
import re

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from competitions.api import calls
from competitions.api.models import ApiCall, ApiToken
from competitions.api.tokens import make_token, revoke
from competitions.api.v1 import pupils
from competitions.privacy.erasure import erase
from competitions.roster.models import School
from tests.support.api import Script, refusal
from tests.support.office import pupils_of
from tests.support.school import make_school


def status_with(secret):
    return Client().get("/api/v1/pupils", headers={"Authorization": f"Bearer {secret}"}).status_code


def command(*arguments):
    call_command("token", *arguments, "--json", stdout=(printed := io.StringIO()))
    return json.loads(printed.getvalue())


def test_an_administrator_makes_one_sees_what_it_did_and_revokes_it(office, school, school_class):
    form = {"name": "Nightly", "scopes": ["pupils", "roster"]}
    (secret,) = re.findall(r"oyclass_[\w-]{43}", office.post("/school/api/", form).text)
    token = school.api_tokens.get()
    assert secret[8:] not in str(list(ApiToken.objects.values())) + office.get("/school/api/").text
    assert "already a token called" in office.post("/school/api/", form | {"name": "NIGHTLY"}).text
    assert "Tick at least one" in office.post("/school/api/", {"name": "Other"}).text

    script = Client(headers={"Authorization": f"Bearer {secret}"})
    script.get("/api/v1/pupils?limit=5")
    script.get("/api/v1/results")
    rows = {"pupils": [{"given": "Ada"}]}
    script.post("/api/v1/roster?class=Adas&dry_run=true", rows, "application/json")
    page = office.get(f"/school/api/{token.pk}/").text
    shown = ("GET /api/v1/pupils?limit=5", "Read 5 rows", "missing_scope", "New pupils: 1.")
    assert [each for each in (*shown, "roster?dry_run=true", "Ada") if each not in page] == ["Ada"]

    for _twice in range(2):
        office.post(f"/school/api/{token.pk}/")
    assert (status_with(secret), token.calls.latest("pk").error) == (401, "revoked_token")
    acts = school.audit.filter(act__startswith="token").order_by("pk").values_list("act", flat=True)
    assert list(acts) == ["token-made", "token-used", "token-revoked"]
    assert "oyclass_" in office.post("/school/api/", form).text


def test_a_school_may_have_50(office, school):
    for number in range(50):
        make_token(school, f"Number {number}", ["pupils"])
    assert "may have 50" in office.post("/school/api/", {"name": "More", "scopes": "pupils"}).text


def test_the_command_on_an_empty_install(db):
    assert command("list") == []
    made = command("create", "nightly")
    assert made["scopes"] == ["pupils", "results", "competitions", "roster"]
    assert (status_with(made["token"]), School.objects.get().name) == (200, "My school")
    assert "roster" not in command("create", "reader", "--read-only")["scopes"]
    assert status_with(command("create", "narrow", "--scope", "results")["token"]) == 403
    assert made["token"] not in str(command("list"))
    for _twice in range(2):
        assert command("revoke", "Nightly")["works"] is False
    assert status_with(made["token"]) == 401
    assert [each["name"] for each in command("list")] == ["reader", "narrow"]
    for wrong, words in [
        (("create", "reader"), "already a token"),
        (("revoke", "other"), "there is no token 'other'"),
        (("create", " "), "name the token"),
    ]:
        with pytest.raises(CommandError, match=words):
            command(*wrong)


def test_the_command_with_the_demo_and_with_several_schools(db):
    School.objects.create(name="Demo", is_demo=True)
    assert command("create", "trial")["school"] == "Demo"
    make_school("Hill")
    assert command("create", "nightly")["school"] == "Hill"
    make_school("Lake")
    theirs = command("create", "nightly", "--school", "lake")["token"]
    for action in ("create", "revoke"):
        with pytest.raises(CommandError, match="choose one school"):
            command(action, "nightly")
    command("revoke", "nightly", "--school", "Hill")
    command("revoke", "trial")
    assert (status_with(theirs), [each["school"] for each in command("list")]) == (200, ["Lake"])


def test_a_busy_token_is_told_how_long_to_wait_and_slows_no_other(script, school, clock):
    ApiCall.objects.bulk_create(ApiCall(token=script.token, at=clock.now) for _ in range(299))
    clock.go(seconds=20)
    assert script.get("classes").status_code == 200
    answer = script.get("classes")
    assert (refusal(answer)[:2], answer["Retry-After"]) == ((429, "throttled"), "40")
    assert (Script(school).get("classes").status_code, script.token.calls.count()) == (200, 300)
    clock.go(seconds=40)
    assert script.get("classes").status_code == 200


def test_bad_tokens_are_throttled_and_lock_no_good_one_out(script):
    assert {status_with(f"wrong{number}") for number in range(30)} == {401}
    answer = Client().get("/api/v1/pupils", headers={"Authorization": "Bearer wrong"})
    assert refusal(answer)[:2] == (429, "throttled")
    assert 0 < int(answer["Retry-After"]) <= 300
    assert status_with(script.secret) == 200


def test_the_log_is_bounded(script, school, clock, monkeypatch):
    monkeypatch.setattr(calls, "CALLS_KEPT", 3)
    revoke(Script(school).token, school)
    for limit in range(1, 6):
        script.get("classes", limit=limit)
    calls.forget_old_calls()
    assert [each.asked[-1] for each in script.token.calls.order_by("pk")] == ["3", "4", "5"]
    assert ApiToken.objects.count() == 2
    clock.go(days=91)
    calls.forget_old_calls()
    assert (ApiCall.objects.count(), list(ApiToken.objects.all())) == (0, [script.token])


def test_erasure_takes_a_childs_name_out_of_a_tokens(school, school_class):
    child = pupils_of(school_class)[0]
    make_token(school, f"For {child.name}", ["results"])
    erase(child, school)
    assert child.family not in school.api_tokens.get().name


def test_every_error_is_json_in_english(script, school, settings, monkeypatch, caplog):
    School.objects.update(language="es")
    client = script.client
    for path in (
        "/api",
        "/api/",
        "/api/v2/pupils",
        "/api/v1/pupils/",
        "/api/v1/classes/x/progress",
    ):
        assert refusal(client.get(path))[:2] == (404, "not_found")
    for path, allowed in (("pupils", "GET"), ("roster", "POST"), ("docs", "GET, HEAD")):
        answer = client.delete(f"/api/v1/{path}")
        assert (refusal(answer)[:2], answer["Allow"]) == ((405, "wrong_method"), allowed)
    for body in (b'{"pupils": [', b"\xff\xfe\x00", b"[" * 100_000):
        assert refusal(client.post("/api/v1/roster", body, "application/json"))[1] == "malformed"
    for body in (b"", b"[]", b"null"):
        assert refusal(client.post("/api/v1/roster", body, "application/json"))[1] == "invalid"
    swarm = client.post("/api/v1/roster", {"pupils": [{}] * 200_000}, "application/json")
    assert refusal(swarm)[:2] == (413, "too_large")
    for path in ("roster", "roster/files"):
        assert refusal(client.post(f"/api/v1/{path}", "Ada", "text/csv"))[0] == 415
    assert refusal(client.post("/api/v1/roster/files", {}))[0] == 422
    many = {"files": [io.BytesIO(b"Ada") for _ in range(101)]}
    assert refusal(client.post("/api/v1/roster/files", many))[:2] == (413, "too_large")
    assert "No names were found" in script.upload("").json()["detail"]

    monkeypatch.setattr(pupils, "by_id", lambda rows: 1 / 0)
    assert refusal(script.get("classes"))[:2] == (500, "server_error")
    assert ("ZeroDivisionError" in caplog.text, script.token.calls.last().status) == (True, 500)
    settings.ALLOWED_HOSTS = ["oy.example.org"]
    assert refusal(script.get("classes"))[:2] == (400, "wrong_host")
