"""The API on a real server: the manual's script, large bodies, and Schemathesis.

OYCLASS_FUZZ_SECONDS=180 makes Schemathesis go on for that long, with a new seed.
"""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
from django.utils import timezone

from competitions.api.models import ApiCall
from competitions.roster.models import Guess
from tests.api.test_access import busy_school
from tests.support.api import Script
from tests.support.server import ROOT, clean_env

# A request can fit the schema and still be refused: an unreadable roster, or dates out of order.
CONFIG = """
[checks.positive_data_acceptance]
expected-statuses = ["200", "404", "409", "422"]
[checks.negative_data_rejection]
expected-statuses = ["400", "404", "415", "422"]
[parameters]
class_id = {class_id}
tournament_id = {tournament_id}
contest_id = {contest_id}
"""


def run_the_manuals_script(server, script, folder):
    page = (ROOT / "docs/office/exports.md").read_text("utf-8")
    (code,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    env = clean_env() | {"OYCLASS_URL": server.url, "OYCLASS_TOKEN": script.secret}

    def night(size):
        pupils = [{"given": "Al", "source_id": f"S{n}0", "classes": ["Elm"]} for n in range(size)]
        (folder / "pupils.json").write_text(json.dumps({"pupils": pupils}))
        command = [sys.executable, "-c", code, "pupils.json"]
        done = subprocess.run(command, env=env, cwd=folder, capture_output=True, text=True)
        return done.stdout + done.stderr

    assert [night(6), night(5)] == ["6 new, 0 left\n", "0 new, 1 left\n"]
    assert "give max_leavers=4" in night(1)
    for name in ("pupils", "erasures", "results"):
        assert json.loads((folder / f"copy-of-{name}.json").read_text()) == script.items(name) != []


def send_too_much(server, script):
    for content in (bytes(13_000_000), (bytes(1_000_000) for _ in range(13))):
        answer = httpx.post(f"{server.url}/api/v1/roster", content=content, headers=script.headers)
        assert (answer.status_code, answer.json()["error"]) == (413, "too_large")


def race_for_the_last_calls(server, script):
    """Eight requests race for the last 3 of 300 calls. The server sees the other 297 only in the
    database.
    """
    ApiCall.objects.bulk_create(ApiCall(token=script.token, at=timezone.now()) for _ in range(297))
    with httpx.Client(headers=script.headers, timeout=30) as client, ThreadPoolExecutor(8) as pool:
        answers = pool.map(client.get, [f"{server.url}/api/v1/classes"] * 8)
        assert sorted(each.status_code for each in answers) == [200] * 3 + [429] * 5


def fuzz(server, script, folder):
    school = script.token.school
    rows = {"class": school.classes, "tournament": school.tournaments, "contest": school.contests}
    ids = {f"{name}_id": each.earliest("pk").pk for name, each in rows.items()}
    (folder / "schemathesis.toml").write_text(CONFIG.format(**ids))
    quick = ["--seed", "1", "--max-examples", "4", "--phases", "examples,fuzzing"]
    seconds = os.environ.get("OYCLASS_FUZZ_SECONDS")
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/api/v1/openapi.json"),
        *("--header", f"Authorization: Bearer {script.secret}", "--checks", "all", "--no-color"),
        *("--suppress-health-check", "all", *(["--max-time", seconds] if seconds else quick)),
    ]
    with (folder / "report").open("w") as report:
        running = subprocess.Popen(command, cwd=folder, stdout=report, stderr=report)
    while running.returncode is None:
        with suppress(subprocess.TimeoutExpired):
            running.wait(1)
        # Keep resetting the rate limits, or most of Schemathesis's requests would only get a 429.
        ApiCall.objects.all().delete()
        Guess.objects.all().delete()
    print(told := (folder / "report").read_text())
    assert (running.returncode, "Tested: 12" in told) == (0, True)


def test_on_a_real_server(database_url, school, school_class, teacher, tmp_path, request):
    busy_school(school_class, teacher)
    server = request.getfixturevalue("server")
    run_the_manuals_script(server, Script(school), tmp_path)
    send_too_much(server, Script(school))
    race_for_the_last_calls(server, Script(school))
    fuzz(server, Script(school), tmp_path)


def test_no_process_imports_ninja_until_the_api_is_asked_for(tmp_path):
    code = """
import sys, oyclass.asgi, oyclass.urls, oyclass.celery, oyclass.serving.door, competitions.tasks
print("ninja" in sys.modules, "pydantic" in sys.modules)"""
    env = clean_env() | {"OYCLASS_DATA_DIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", code], env=env, cwd=ROOT, text=True)
    assert printed == "False False\n"
