"""The fixtures that any test can use, and the hooks that mark and order the tests."""

import gc
import os
import subprocess
import sys
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from _pytest import runner
from django.conf import settings
from django.db import connection
from django.utils import timezone

from oyclass.call_stack import with_room
from tests.support.classroom import Classroom
from tests.support.forked import ForkedServer
from tests.support.hashing import hash_quickly
from tests.support.office import client_for
from tests.support.school import make_class, make_school, make_staff
from tests.support.server import ROOT, clean_env

SLOW = ("webkit", "benchmarks", "browser", "deploy", "live", "commands", "pages", "tournaments")
STORAGE = (
    *("api/test_lists", "backups/", "contests/test_counting", "exports/test_datasets", "jobs/"),
    *("levels/test_stored", "limits/", "matches/", "pages/test_growth", "pages/test_health"),
    *("privacy/", "reports/", "rewards/test_totals", "saving/"),
)
"""The paths of tests about SQL, locks or column types, or that reach every page's queries."""


def _mark_storage(items):
    """Marks the database tests that CI also runs on PostgreSQL.

    They are those in `STORAGE`, those that really commit or are `only_on` one database, and the
    first in every other file.
    """
    seen = set()
    for item in items:
        if item.get_closest_marker("database") and not item.get_closest_marker("long"):
            if (
                item.path not in seen
                or item.nodeid.removeprefix("tests/").startswith(STORAGE)
                or "transactional_db" in item.fixturenames
                or any(mark.kwargs.get("transaction") for mark in item.iter_markers("django_db"))
                or item.get_closest_marker("only_on")
            ):
                item.add_marker("storage")
            seen.add(item.path)


def _suits_the_database(item):
    return all(mark.args == (connection.vendor,) for mark in item.iter_markers("only_on"))


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if _suits_the_database(item)]
    for item in items:
        if "_django_db_helper" in item.fixturenames or item.get_closest_marker("django_db"):
            item.add_marker("database")
    _mark_storage(items)
    yield
    # The slow folders go first, so that no worker is left alone with a long test at the end.
    order = {folder: place for place, folder in enumerate(SLOW)}
    items.sort(key=lambda item: order.get(item.path.parent.name, len(SLOW)))


def pytest_configure():
    hash_quickly()


def pytest_collection_finish():
    # Modules and tests last for the whole run, so the garbage collector need not scan them.
    gc.freeze()


def pytest_runtest_protocol(item, nextitem):
    return with_room(runner.pytest_runtest_protocol)(item, nextitem)


@pytest.fixture
def school(db):
    return make_school()


@pytest.fixture
def teacher(school):
    return make_staff(school)


@pytest.fixture
def school_class(teacher):
    """The teacher's class, Oak, of eight pupils."""
    return make_class(teacher)


@pytest.fixture
def administrator(school):
    return make_staff(school, "administrator")


@pytest.fixture
def office(administrator):
    """A Django test client, signed in as the administrator."""
    return client_for(administrator)


@pytest.fixture(autouse=True)
def _no_files_from_other_tests():
    yield
    for name in ("erased-pupils.txt", "access-ledger.sqlite3", "worker-pulse"):
        (settings.DATA_DIR / name).unlink(missing_ok=True)
    for path in (*settings.DATA_DIR.glob("exports/*"), *settings.DATA_DIR.glob("backups/*")):
        path.unlink(missing_ok=True)


@pytest.fixture
def signed_in(client, teacher):
    """Django's test client, signed in as the teacher."""
    client.force_login(teacher)
    return client


@pytest.fixture
def clock(monkeypatch):
    """Stops `timezone.now()` in this process. Set `clock.now`, or call `clock.go(days=1)`."""

    class Clock:
        now = timezone.now()

        def go(self, **passed):
            self.now += timedelta(**passed)

    stopped = Clock()
    monkeypatch.setattr(timezone, "now", lambda: stopped.now)
    return stopped


@pytest.fixture
def server(database_url):
    """A real server on the test's database. The test fails if the server logs a traceback."""
    env = {"DATABASE_URL": database_url, "REDIS_URL": settings.REDIS_URL}
    with ForkedServer(settings.DATA_DIR, env) as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture
def classroom(server, school_class, teacher):
    """An open lesson on the real server, with the teacher's socket connected."""
    room = Classroom(server, school_class, teacher)
    yield room
    room.close()


@pytest.fixture
def database_url(transactional_db):
    """The URL of the test's database, for another process. The test's writes are committed."""
    name = connection.settings_dict["NAME"]
    url = urlsplit(os.environ.get("DATABASE_URL", "sqlite://localhost"))
    return f"sqlite:///{name}" if url.scheme == "sqlite" else url._replace(path=f"/{name}").geturl()


@pytest.fixture
def run(tmp_path):
    """A function that runs `oyclass` in a new process, on a data folder under `tmp_path`."""
    env = clean_env()

    def oyclass(*arguments, stdin="", data="data", **more):
        return subprocess.run(
            [sys.executable, ROOT / "manage.py", *map(str, arguments)],
            env=env | {"OYCLASS_DATA_DIR": str(tmp_path / data)} | more,
            cwd=tmp_path,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=120,
        )

    return oyclass
