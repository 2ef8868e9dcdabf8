"""A lesson through real nginx with TLS, two Daphne processes, PostgreSQL, Redis and a worker."""

import json
import re
import ssl
from contextlib import ExitStack

import httpx
import pytest

from games.registry import GAMES
from tests.staff.test_signing_in import FORM
from tests.support.classroom import game_form
from tests.support.install import Install
from tests.support.needs import need
from tests.support.server import eventually
from tests.support.services import missing
from tests.support.sockets import Socket

NAMES = ("Ada", "Ben", "Cleo", "Dev")


@pytest.fixture
def install():
    need(not missing(), f"this needs {missing()}")
    with Install(big=True) as running:
        # Use TLS 1.2. In 1.3 the session tickets race the threaded client's first write, which is
        # lost.
        running.tls.maximum_version = ssl.TLSVersion.TLSv1_2
        yield running


class Browser(httpx.Client):
    def __init__(self, install):
        options = {"verify": install.tls, "trust_env": False, "follow_redirects": True}
        super().__init__(base_url=install.url, timeout=60, **options)
        self.install = install

    def submit(self, path, data=None):
        self.get("/check/")
        headers = {"X-CSRFToken": self.cookies["oyclass_csrf"], "Origin": self.install.url}
        return self.post(path, data=data, headers=headers).raise_for_status()

    def socket(self, lesson, role):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return Socket(self.install, lesson, role, cookie)


def test_a_school_plays_backs_up_and_restores_on_the_big_install(install, run, tmp_path):
    env = install.env | {"data": install.data}
    (tmp_path / "oak.csv").write_text("First name\n" + "\n".join(NAMES))
    (tmp_path / "elm.csv").write_text("First name\nEve\n")
    assert run("roster", "import", "oak.csv", "--class", "Oak", **env).returncode == 0
    with ExitStack() as stack:
        teacher, *children = (stack.enter_context(Browser(install)) for _ in range(3))

        def failing():
            return teacher.get("/readyz").json()["failing"]

        eventually(lambda: not failing(), 60)
        home = teacher.submit(install.servers[0].printed(r"https://\S+/set-up/\S+"), FORM)
        assert "max-age" in home.headers["Strict-Transport-Security"]
        assert all(cookie.secure for cookie in teacher.cookies.jar)
        refusal = teacher.post("/classes/new/", content=bytes(14_000_000))
        assert (refusal.status_code, "more than 12 MB" in refusal.text) == (413, True)
        refusal = teacher.post("/api/v1/roster", content=bytes(14_000_000))
        assert (refusal.status_code, refusal.json()["error"]) == (413, "too_large")
        oak = re.search(r"/classes/\d+/", home.text)[0]
        path = teacher.submit(f"{oak}lessons/").url.path
        lesson = path.split("/")[2]
        projected = teacher.get(f"{path}projector/").text
        link = re.search(r"/join/[\w-]+/", projected + teacher.get(path).text)[0]
        screens = [controls := teacher.socket(lesson, "teacher")]
        for child, place in zip(children, (0, 2), strict=True):
            child.get(link)
            screens.append(tablet := child.socket(lesson, "tablet"))
            tablet.must({"type": "names", "pupils": [tablet.wait("lesson")["pupils"][place]["id"]]})

        # Requests go to either process, so news of some of these games must travel through Redis.
        for _ in range(3):
            teacher.submit(path, game_form("slap-match", "2", practice=False, hand=12))
            match = controls.wait("lesson", lambda frame: frame["playing"])["matches"][0]["id"]
            controls.must(controls.control("next", match))
            screens[1].in_phase("play", match=match)
            screens[1].must(screens[1].answer(right=False))
            controls.must(controls.control("end", match))
            controls.wait("lesson", lambda frame: not frame["playing"])
        for screen in screens:
            screen.close()
        attempts = teacher.get(f"{oak}attempts.csv").text
        assert attempts.count(GAMES["slap-match"].slug) == 3

        teacher.submit("/school/backups/")
        (backup,) = eventually(lambda: list(install.data.glob("backups/*.zip")), 60)
        install.redis.kill()
        assert "redis" in failing()
        install.postgres.kill()
        assert "database" in failing()

    lines = [json.loads(line) for line in install.nginx.access_log.read_text().splitlines()]
    # nginx refused the large upload itself, so no process saw it.
    lines = [line for line in lines if line["status"] != 413]
    sockets = {line["process"] for line in lines if line["section"] == "/ws"}
    assert (len(sockets), len({line["process"] for line in lines})) == (1, 2)
    assert link.split("/")[2] not in install.output + install.nginx.access_log.read_text()
    logged = [json.loads(line) for line in install.output.splitlines() if line.startswith("{")]
    assert "Service Unavailable: /readyz" in {line["message"] for line in logged}

    for process in (*install.servers, *install.others):
        process.kill()
    install.postgres.start()
    # Restore to a laptop's SQLite and back to PostgreSQL. New rows must still get unused ids.
    for command, where in (
        (("restore", backup), {}),
        (("backup", "laptop.zip"), {}),
        (("restore", "laptop.zip"), env),
        (("roster", "import", "elm.csv", "--class", "Elm"), env),
        (("export", "csv", "--table", "attempts", "--out", "a.csv"), env),
    ):
        done = run(*command, **where)
        assert done.returncode == 0, done.stderr
    assert (tmp_path / "a.csv").read_bytes().decode() == attempts
